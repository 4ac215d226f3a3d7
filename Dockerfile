FROM golang:1.26.8-alpine AS build
RUN apk add --no-cache npm
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN go run ./cmd/release -version "$VERSION" "linux/$(go env GOARCH)" \
 && mkdir /app /empty \
 && tar -xzf dist/*.tar.gz -C /app --strip-components=1

FROM scratch
COPY --from=build /app /app
COPY --from=build --chown=65532:65532 /empty /data
COPY --from=build --chown=65532:65532 /empty /tmp
USER 65532:65532
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["/app/downhill", "-addr", "0.0.0.0", "-data", "/data"]
