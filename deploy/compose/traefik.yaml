global:
  checkNewVersion: false
  sendAnonymousUsage: false

entryPoints:
  grpc:
    address: 0.0.0.0:50051
    http2:
      # A back end keeps all its watches on one connection. The default is 250.
      maxConcurrentStreams: 50000
    transport:
      respondingTimeouts:
        # Multiplex never finishes its request, and the default would cut it off after a minute.
        readTimeout: 0
  web:
    address: 0.0.0.0:8080

providers:
  file:
    filename: /etc/traefik/routes.yaml
    watch: false
