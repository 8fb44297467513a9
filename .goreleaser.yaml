version: 2
project_name: viewimage-server

before:
  hooks:
    - scripts/notices.sh THIRD-PARTY-NOTICES.txt

builds:
  - main: ./cmd/viewimage-server
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    # Without the tag, the HEIC and AVIF modules link the binary dynamically.
    tags: [nodynamic]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]

archives:
  - name_template: "{{ .ProjectName }}_{{ .Os }}_{{ .Arch }}"
    files: [README.md, CHANGELOG.md, CONTRIBUTING.md, THIRD-PARTY-NOTICES.txt, docs]
    format_overrides:
      - goos: windows
        formats: [zip]

checksum:
  name_template: checksums.txt

# The archives are built here, and published by hand.
release:
  disable: true
changelog:
  disable: true
