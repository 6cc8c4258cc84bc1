apiVersion: v1
kind: ConfigMap
metadata:
  name: limits
data:
  most: "8"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 6
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      containers:
        - { name: web, image: nginx:1 }
