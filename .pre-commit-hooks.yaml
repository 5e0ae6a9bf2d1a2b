# JSON files are not taken by default, since most are not games. To add yours, set `files`.
- id: casino-validate
  name: casino-ref validate
  description: Referee every game in the Casino records that are being committed.
  entry: casino-ref validate --format concise
  language: python
  files: \.casino(\.gz)?$
  require_serial: true
- id: casino-fmt
  name: casino-ref fmt
  description: Rewrite Casino records in the canonical form.
  entry: casino-ref fmt --write
  language: python
  files: \.casino(\.gz)?$
