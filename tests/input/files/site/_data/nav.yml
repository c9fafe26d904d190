main:
  - label: Home
