$like: resource-v1
DeviceTaintSelector:
  driver: { rule: driverName, empty: false }
  pool: { rule: poolName, empty: false }
  device: { rule: dnsLabel, empty: false }
