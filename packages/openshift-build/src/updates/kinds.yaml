Build: { checksOnlyChanged: [spec] }
