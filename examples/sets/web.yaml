# The API server accepts this. It has two faults that show only beside cluster.yaml.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      hostPID: true
      containers:
        - name: web
          image: nginx:1.29
          envFrom:
            - configMapRef:
                name: web-setings
