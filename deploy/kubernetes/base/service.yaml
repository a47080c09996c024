apiVersion: v1
kind: Service
metadata:
  name: dicehall
spec:
  ports:
    - name: grpc
      port: 50051
      targetPort: grpc
    - name: http
      port: 8080
      targetPort: http
