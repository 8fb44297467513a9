version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - lll
    - makezero
    - misspell
    - nolintlint
    - revive
    - unconvert
    - usetesting
  settings:
    misspell:
      ignore-rules:
        - averageifs # a spreadsheet function
    lll:
      line-length: 120
      tab-width: 4
    errcheck:
      exclude-functions:
        # A bufio.Writer keeps its first error for Flush, which is checked.
        - (*bufio.Writer).Write
        - (*bufio.Writer).WriteString
  exclusions:
    rules:
      # avo is meant to be read as assembly.
      - path: kernel/generate/
        text: dot.imports
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
