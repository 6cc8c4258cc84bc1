PriorityClass: { immutable: [value, preemptionPolicy], skipsNameSince: 0 }
