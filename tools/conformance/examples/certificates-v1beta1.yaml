apiVersion: certificates.k8s.io/v1beta1
kind: ClusterTrustBundle
metadata: { name: "example.com:serving:roots" }
spec:
  signerName: example.com/serving
  trustBundle: |
    -----BEGIN CERTIFICATE-----
    MIIBOjCB7aADAgECAhRTb33oU8Ahor+FjA0y3oJ9SWF+KjAFBgMrZXAwEjEQMA4G
    A1UEAwwHZXhhbXBsZTAgFw0yNjEyMjUxNzQ1MTVaGA8yMTI2MTIwMTE3NDUxNVow
    EjEQMA4GA1UEAwwHZXhhbXBsZTAqMAUGAytlcAMhACaU0c8dojxjfeVqjYM3ZkB/
    4smMZ/ZCKNcHzTIBvtZdo1MwUTAdBgNVHQ4EFgQUtKcQoxqJy1WO6JD/OSxmxK3F
    BmEwHwYDVR0jBBgwFoAUtKcQoxqJy1WO6JD/OSxmxK3FBmEwDwYDVR0TAQH/BAUw
    AwEB/zAFBgMrZXADQQDIxKNSxcBXi6dxprwEF6jAvRK2jAO+dEzKzcJCWrmZmGNI
    MaDB+i/QIg2oZ5fGVSVjhyhuXrvQBzudE6aDv0ID
    -----END CERTIFICATE-----
