# From a tag such as v1.2.3, publishes the .deb and the tarball as a release, and the two images.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
env:
  TAG: ${{ github.ref_name }}
jobs:
  build:
    strategy:
      matrix:
        include:
          - {runner: ubuntu-24.04, arch: amd64}
          - {runner: ubuntu-24.04-arm, arch: arm64}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    permissions:
      contents: read
      packages: write
    env:
      ARCH: ${{ matrix.arch }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Build the packages
        run: |
          docker build -f deploy/images/Dockerfile --target package -t package .
          docker cp "$(docker create package):/source/build/packages" packages
      - name: Check that the tarball is the tag's version, and runs here
        run: |
          tar -xf packages/*.tar.gz --strip-components 1 --one-top-level=unpacked
          test "v$(unpacked/bin/agent-qa --version)" = "$TAG"
      - name: Build and push the images
        env:
          TOKEN: ${{ github.token }}
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          for role in coordinator agent; do
            image=ghcr.io/${GITHUB_REPOSITORY_OWNER,,}/agent-qa-$role:${TAG#v}-$ARCH
            docker build -f deploy/images/Dockerfile --target "$role" -t "$image" .
            docker push "$image"
          done
      - uses: actions/upload-artifact@v7
        with:
          name: packages-${{ matrix.arch }}
          path: packages
  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: packages-*
          merge-multiple: true
      - name: Join each image's architectures
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          for role in coordinator agent; do
            image=ghcr.io/${GITHUB_REPOSITORY_OWNER,,}/agent-qa-$role:${TAG#v}
            docker buildx imagetools create --tag "$image" "$image-amd64" "$image-arm64"
          done
      - name: Publish the release
        run: |
          sha256sum -- *.deb *.tar.gz >SHA256SUMS
          gh release create "$TAG" ./*.deb ./*.tar.gz SHA256SUMS --repo "$GITHUB_REPOSITORY" \
            --verify-tag --title "$TAG" --notes "See CHANGELOG.md."
