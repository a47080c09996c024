# The service alone. It needs a Redis, and a Secret named dicehall: see docs/deploying.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - deployment.yaml
  - service.yaml
  - disruption-budget.yaml
  - autoscaler.yaml

labels:
  - pairs:
      app.kubernetes.io/name: dicehall
    includeSelectors: true

# Its name ends in a hash of its content, so a changed setting replaces the pods.
configMapGenerator:
  - name: dicehall
    literals:
      - DICEHALL_REDIS_URL=redis://redis:6379
      - DICEHALL_REDIS_PASSWORD_FILE=/etc/dicehall/redis-password
      - DICEHALL_API_KEYS_FILE=/etc/dicehall/api-keys
      - DICEHALL_HTTP_LISTEN=0.0.0.0:8080
      - DICEHALL_LOG_FORMAT=json
      - DICEHALL_METRICS_LISTEN=0.0.0.0:9464
