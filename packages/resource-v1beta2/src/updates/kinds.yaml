DeviceTaintRule: { checksOnlyChanged: [spec.taint.effect], skipsNameSince: 0 }
