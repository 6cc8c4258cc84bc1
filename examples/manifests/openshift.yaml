# An OpenShift deployment whose image comes from an image stream.
apiVersion: apps.openshift.io/v1
kind: DeploymentConfig
metadata:
  name: catalogue
  namespace: shop
spec:
  replicas: 2
  selector: { app: catalogue }
  strategy:
    type: Rolling
    rollingParams: { maxSurge: 25%, maxUnavailable: 0 }
  triggers:
    - type: ConfigChange
    - type: ImageChange
      imageChangeParams:
        automatic: true
        containerNames: [catalogue]
        from: { kind: ImageStreamTag, name: "catalogue:stable" }
  template:
    metadata:
      labels: { app: catalogue }
    spec:
      containers:
        - name: catalogue
          image: registry.example.com/shop/catalogue:5.2.0
