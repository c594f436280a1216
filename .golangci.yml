version: "2"

run:
  allow-serial-runners: true

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - makezero
    - misspell
    - nilnesserr
    - nolintlint
    - reassign
    - revive
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - wastedassign
    - zerologlint
  settings:
    # Imports run downward only: cmd > gateway > actors > sandbox, storage > protocol. Tests obey this too.
    depguard:
      rules:
        gateway:
          list-mode: lax
          files: ["${base-path}/gateway/**"]
          deny:
            - &cmd {pkg: felt/cmd, desc: imports run downward only}
        actors:
          list-mode: lax
          files: ["${base-path}/actors/**"]
          deny:
            - *cmd
            - &gateway {pkg: felt/gateway, desc: imports run downward only}
        sandbox:
          list-mode: lax
          files: ["${base-path}/sandbox/**"]
          deny:
            - *cmd
            - *gateway
            - &actors {pkg: felt/actors, desc: imports run downward only}
            - &storage {pkg: felt/storage, desc: only the layers above it may import storage}
        storage:
          list-mode: lax
          files: ["${base-path}/storage/**"]
          deny:
            - *cmd
            - *gateway
            - *actors
            - &sandbox {pkg: felt/sandbox, desc: only the layers above it may import sandbox}
        protocol:
          list-mode: lax
          files: ["${base-path}/protocol/**"]
          deny: [*cmd, *gateway, *actors, *sandbox, *storage, {pkg: felt/config, desc: protocol takes its settings as arguments}]
        config:
          list-mode: lax
          files: ["${base-path}/config/**"]
          deny: [*cmd, *gateway, *actors, *sandbox, *storage]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-keys-type
        - name: error-naming
        - name: error-return
        - name: errorf
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: unreachable-code
        - name: var-naming
          arguments: [[], [], [{skip-package-name-checks: true}]]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
    rules:
      - path: _test\.go
        linters: [bodyclose]
      # Tests read whole frames only from their own server.
      - path: _test\.go|/apptest/
        linters: [staticcheck]
        text: ws\.(Must)?ReadFrame is deprecated

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [felt/]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
