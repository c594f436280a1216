# Without Task installed: go tool -modfile=.ci/tools/task/go.mod task NAME
# The checks themselves are in .ci/run. Arguments follow --, as in: task lint -- ./storage/...
version: "3"

tasks:
  default:
    cmd: '{{shellQuote .TASK_EXE}} --list'
    silent: true

  run:
    desc: Serve from the source
    cmd: go run ./cmd/felt {{.CLI_ARGS}}

  build:
    desc: Build ./felt
    env:
      CGO_ENABLED: "0"
    cmd: go build -trimpath ./cmd/felt

  release:
    desc: Build archives and checksums for Linux, macOS and Windows into dist/
    cmd: bash .ci/release {{.CLI_ARGS}}

  test:
    desc: Run the Go tests
    cmd: bash .ci/run test {{.CLI_ARGS}}

  lint:
    desc: Lint the Go code, and check the direction of its imports
    cmd: bash .ci/run lint {{.CLI_ARGS}}

  web:
    desc: Regenerate the browser's message types and its committed bundle
    cmds:
      - bash .ci/run packages
      - bash .ci/run bundle

  bench:
    desc: Run the Go benchmarks
    cmd: go test -p 1 -run '^$' -bench . -benchmem {{.CLI_ARGS | default "./..."}}

  compare:
    desc: Measure Felt beside Node, as in docs/performance.md (Linux; about 20 minutes)
    env:
      CGO_ENABLED: "0"
    cmds:
      - npm --prefix .ci/bench ci --no-audit --no-fund
      - npm --prefix .ci/bench run build
      - go build -trimpath -o .ci/bench/build/ ./cmd/felt ./.ci/bench/load
      - node .ci/bench/compare.ts {{.CLI_ARGS}}

  ci:
    desc: Run every check, as CI does
    cmd: bash .ci/run
