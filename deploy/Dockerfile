# From the top of the repository: docker build -f deploy/Dockerfile -t codebreaker .
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETARCH
ARG VERSION
RUN CGO_ENABLED=0 GOARCH=$TARGETARCH go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /image/codebreaker . \
    && install -d -o 65532 -g 65532 -m 0700 /state/data /state/tmp

FROM scratch
COPY --from=build /image/ /
COPY --from=build --chown=65532:65532 /state/ /
# For a PostgreSQL URL with sslmode=verify-full.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
USER 65532:65532
ENV CODEBREAKER_DATA_DIR=/data
WORKDIR /data
VOLUME /data
EXPOSE 2222
# Unless the image names its stop signal, Docker takes `docker kill -s HUP` for
# a stop, and does not restart the server after its next exit.
STOPSIGNAL SIGTERM
ENTRYPOINT ["/codebreaker"]
