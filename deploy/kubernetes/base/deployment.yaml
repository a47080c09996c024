apiVersion: apps/v1
kind: Deployment
metadata:
  name: dicehall
spec:
  # No replicas here: the autoscaler sets them, and each apply would undo its work.
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
    spec:
      automountServiceAccountToken: false
      # Or every Service named dicehall-something would add DICEHALL_ variables.
      enableServiceLinks: false
      # The pause before the stop, 10 s for the calls in flight, and some to spare.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001 # Lets the image's user read the Secret.
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: dicehall
      containers:
        - name: dicehall
          image: dicehall:1.2.0
          envFrom:
            - configMapRef:
                name: dicehall
          ports:
            - name: grpc
              containerPort: 50051
            - name: http
              containerPort: 8080
            - name: health
              containerPort: 50052
            - name: metrics
              containerPort: 9464
          # gRPC probes cannot speak TLS, so they have a plaintext port of their own.
          startupProbe:
            grpc:
              port: 50052
              service: liveness
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            grpc:
              port: 50052
            periodSeconds: 2
            timeoutSeconds: 2
          # This one stays up without Redis, which a restart would not bring back.
          livenessProbe:
            grpc:
              port: 50052
              service: liveness
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            preStop:
              # New connections keep coming until every node has heard that the pod is going.
              exec:
                command: [sleep, "5"]
          resources:
            # No CPU limit: one process uses about one core at most, and throttling delays moves.
            requests:
              cpu: 500m
              memory: 256Mi
            limits:
              memory: 1536Mi # 20,000 open watches take about 750 MB.
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: secrets
              mountPath: /etc/dicehall
              readOnly: true
            - name: scratch # Where several workers gather their metrics.
              mountPath: /tmp
      volumes:
        - name: secrets
          secret:
            secretName: dicehall
            defaultMode: 0440
        - name: scratch
          emptyDir:
            sizeLimit: 64Mi
