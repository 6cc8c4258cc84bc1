IngressClass: { immutable: [spec.controller] }
IPAddress: { immutable: [spec.parentRef] }
ServiceCIDR: { skipsNameSince: 33 }
