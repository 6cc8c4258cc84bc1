HorizontalPodAutoscaler: { skipsNameSince: 0 }
