http:
  routers:
    dicehall:
      entryPoints: [grpc]
      rule: PathPrefix(`/`)
      service: dicehall
    web:
      entryPoints: [web]
      rule: PathPrefix(`/`)
      service: web

  services:
    dicehall:
      loadBalancer:
        # With h2c each call goes to the next replica, whichever connection it came on.
        servers:
          - url: h2c://replica-1:50051
          - url: h2c://replica-2:50051
        serversTransport: dicehall
        healthCheck:
          mode: grpc
          port: 50052
          interval: 2s
          timeout: 1s
    web:
      loadBalancer:
        servers:
          - url: http://replica-1:8080
          - url: http://replica-2:8080
        serversTransport: web
        # A replica knows a call from its own pages by an Origin that matches the Host.
        passHostHeader: true
        responseForwarding:
          flushInterval: -1ms # Each message of a watch goes on at once.
        healthCheck:
          path: /healthz
          interval: 2s
          timeout: 1s

  serversTransports:
    dicehall:
      forwardingTimeouts:
        dialTimeout: 2s
        # Pings a silent replica, so that its watches fail and resume on the other.
        readIdleTimeout: 20s
        pingTimeout: 10s
    web:
      forwardingTimeouts:
        dialTimeout: 2s
        idleConnTimeout: 60s # A replica closes an idle connection after 660 s.
