# An example: builds a list of papers and publishes its search on GitHub Pages.
#
# To use it in your own repository, copy it to .github/workflows/, set the two values under `env`, add a `push`
# trigger if you like, and choose "GitHub Actions" as the source under Settings, Pages.
name: Publish a paper search

on:
  workflow_dispatch:

env:
  # The list to publish.
  PAPERS: src/input/sample.jsonl
  # The Git repository to install papersift from.
  PAPERSIFT_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - name: Install papersift
        run: |
          rustup update stable --no-self-update
          cargo +stable install --locked --git "$PAPERSIFT_REPOSITORY"
      - name: Build the site
        run: papersift build "$PAPERS" --out site --map
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
