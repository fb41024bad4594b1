name: Publish the site

on:
  workflow_dispatch:
    inputs:
      solutions:
        description: Show solutions, homework answers and the teaching guide
        type: boolean
        default: true

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - run: pip install -e ".[publish]"
      - run: >-
          nncourse build _build --live --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          ${{ !inputs.solutions && '--no-solutions' || '' }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
