# From the repository's root: docker build -f docs/deploy/Dockerfile -t felt .
FROM golang:1.27 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o /out/felt ./cmd/felt && mkdir /out/data

FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /out/felt /usr/local/bin/felt
# A new volume takes its owner from the directory that it is mounted on.
COPY --from=build --chown=65532:65532 /out/data /data
ENV HOST=0.0.0.0 DATA_DIR=/data
VOLUME /data
EXPOSE 3003
ENTRYPOINT ["/usr/local/bin/felt"]
