ServiceReference:
  port: 443
