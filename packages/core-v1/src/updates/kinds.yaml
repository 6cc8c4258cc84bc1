PodTemplate: { skipsNameSince: 0 }
ResourceQuota: { skipsNameSince: 0 }
Secret: { immutable: [type] }
Service: { skipsNameSince: 34 }
