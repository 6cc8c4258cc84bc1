ResourcePoolStatusRequest: { immutable: [spec], skipsNameSince: 0 }
