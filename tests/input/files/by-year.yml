2024:
  - title: Tides
    authors: Ann Lee, Bo Chen
    arxiv: 2401.10000
    link:
      url: https://example.org/t
      display: Coast
2023:
  - title: No
    authors: Cy Park
