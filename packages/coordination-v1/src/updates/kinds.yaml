Lease: { skipsNameSince: 0 }
