#!/bin/sh
# For [publish].command, where [publish].dir is a clone of the site's repository.
set -eu

# The head is the only hash in this file. In a commit's message, it lets anyone see later that the ledger only grew.
head=$(sed -n 's/^ *"sha256": "\([0-9a-f]*\)".*/\1/p' data/ledger.json)

git add --all
git diff --cached --quiet || git commit --quiet --message "Update the record${head:+ to ledger head $head}"
# Also with nothing new to commit, because the last push may have failed.
git push --quiet origin HEAD
