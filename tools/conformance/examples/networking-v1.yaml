apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: web }
spec:
  ingressClassName: public
  tls: [{ hosts: [shop.example.com], secretName: tls }]
  rules:
    - host: shop.example.com
      http: { paths: [{ path: /cart, pathType: Prefix, backend: { service: { name: web, port: { number: 80 } } } }] }
    - host: "*.example.com"
      http:
        {
          paths:
            [
              {
                pathType: ImplementationSpecific,
                backend: { resource: { apiGroup: example.com, kind: Bucket, name: assets } },
              },
            ],
        }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: fallback }
spec: { defaultBackend: { service: { name: web, port: { name: http } } } }
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: { name: public }
spec:
  controller: example.com/ingress
  parameters: { apiGroup: example.com, kind: Settings, name: public, scope: Namespace, namespace: shop }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: web }
spec:
  podSelector: { matchLabels: { app: web } }
  policyTypes: [Ingress, Egress]
  ingress:
    [{ from: [{ podSelector: {}, namespaceSelector: { matchLabels: { team: shop } } }], ports: [{ port: http }] }]
  egress:
    [
      {
        to: [{ ipBlock: { cidr: 10.1.0.0/16, except: [10.1.2.0/24] } }],
        ports: [{ protocol: UDP, port: 5000, endPort: 5100 }],
      },
    ]
---
apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata: { name: 192.0.2.7 }
spec: { parentRef: { resource: services, namespace: shop, name: web } }
---
apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata: { name: extra }
spec: { cidrs: [10.1.0.0/16, "fd00:1::/64"] }
