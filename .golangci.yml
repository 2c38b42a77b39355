version: "2"
run:
  timeout: 20m
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - lll
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
    - wastedassign
  settings:
    lll:
      line-length: 120
      tab-width: 4
  exclusions:
    rules:
      # These are deprecated for other programs, and kept for this one.
      - linters: [staticcheck]
        text: "SA1019: .* serves only the app's own plots"
formatters:
  enable: [gofmt, goimports]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
