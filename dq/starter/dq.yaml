# Run this with:  dq run --conf dq.yaml
# Paths are relative to the folder that the command is started in. Options on the command line override these.

# CSV, Excel, JSON, XML, Parquet or Delta; a folder, a glob, a URI or a catalog table.
# Each input is a source, named after its file. Replace these two with your own.
inputs:
  - items.csv
  - path: quote.csv
    id: Part No.                     # where this file differs from the rest
    columns: {Item Text: description, Unit Price: price}   # its names: the store's names
    # source_name: acme              # keeps next month's file, whatever its name, the same source
    # encoding: windows-1252         # UTF-8 unless stated
    # sheet: Prices                  # of a workbook

# Where the tables masters, children and review_queue go: a folder, a URI or catalog.schema.
# The first run creates the store, and later runs add to it.
store: store

# The column that tells a source's rows apart. Leave it out, and dq derives an id from each row's values.
id: id

# The columns that say what a thing is. dq works out how to compare them.
# To set methods, weights and the threshold yourself, write `key` instead: `dq key store --declared` prints a draft.
match: [description]

# Each source lists a thing at most once, so no group holds two rows of one source.
# one_per_source: true

# Sources whose rows are always the parents, such as your own item master.
# authority: [items]

# How a master chooses among its rows' values: parent (the default), most_common, longest, newest or list.
# survivorship: {description: longest, price: newest}

# Your own rule packs and word lists, laid over the built-in ones. Try them with `dq rules try`.
# rules: [my_rules.yaml]

# An HTML report of each run.
# report: report.html
