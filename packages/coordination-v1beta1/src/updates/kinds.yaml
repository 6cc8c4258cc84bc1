LeaseCandidate: { immutable: [spec.leaseName], skipsNameSince: 0 }
