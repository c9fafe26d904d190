- title: Tides
  selected: true
- title: Echo
  selected: false
