Workload: { immutable: [spec.podGroups], immutableOnceSet: [spec.controllerRef], skipsNameSince: 0 }
