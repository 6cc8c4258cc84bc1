RuntimeClass:
  handler: { rule: dnsLabel }
Overhead:
  podFixed: { rule: overhead }
Scheduling:
  nodeSelector: { rule: labels }
  tolerations: { rule: distinctTolerations }
