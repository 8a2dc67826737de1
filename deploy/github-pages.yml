# Publishes the site on GitHub Pages. In your fork, copy this file into .github/workflows/, and under
# Settings > Pages choose "GitHub Actions" as the source.
name: Publish the cardkit site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.published.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install .
      # For your own material, add --lessons DIR or --games FILE.
      - run: cardkit site _site
      - uses: actions/upload-pages-artifact@v3
      - uses: actions/deploy-pages@v4
        id: published
