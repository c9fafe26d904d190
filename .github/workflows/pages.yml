# An example: builds a list of papers and publishes its search on GitHub Pages.
#
# To use it in your own repository, copy it to .github/workflows/, name your list under `files`, and write papersift's
# repository and tag in place of `./`. Add a `push` trigger if you like, and choose "GitHub Actions" as the source under
# Settings, Pages.
name: Publish a paper search

on:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ./
        with:
          files: src/input/sample.jsonl
          out: site
          flags: --map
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
