#!/bin/sh
# For [publish].command, where [publish].dir is a clone of the site's repository.
set -eu

git add --all
git diff --cached --quiet || git commit --quiet --message "Update the record"
# Also with nothing new to commit, because the last push may have failed.
git push --quiet origin HEAD
