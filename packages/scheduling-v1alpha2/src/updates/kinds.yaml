PodGroup: { immutable: [spec], skipsNameSince: 0 }
Workload: { immutable: [spec.controllerRef, spec.podGroupTemplates], skipsNameSince: 0 }
