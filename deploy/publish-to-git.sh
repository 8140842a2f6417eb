#!/bin/sh
# For [publish].command, where [publish].dir is a clone of the site's repository.
# It commits the folder and pushes it, never by force. It first merges commits that were made on the remote, unless they
# change the record. It may be killed at any point, and the next run finishes the work.
#
# With --check it changes no file of the site and pushes nothing. It then exits 0 if a push would go through, 3 if one
# would after a merge, and otherwise with git's own failure or 1.
set -eu

fail() {
  printf '%s\n' "$*" >&2
  exit 1
}

# A helper that outlives git must not inherit the script's lock. Unsynced objects can be left empty by a power cut.
git() {
  command git -c core.fsync=all "$@" 9<&-
}

is_git_at_work() {
  for process in /proc/[0-9]*; do
    if [ "$process/cwd" -ef . ]; then
      case $(cat "$process/comm" 2>/dev/null) in git | git-*) return 0 ;; esac
    fi
  done
  return 1
}

# A git that is killed leaves its locks, which stop every later one. Another user's git cannot be seen, so its locks stay.
remove_stale_locks() {
  for lock in "$git_dir"/*.lock "$git_dir"/objects/*.lock "$git_dir/$ref.lock" "$git_dir/$last_pushed_ref.lock"; do
    if [ -O "$lock" ] && ! is_git_at_work; then rm -f "$lock"; fi
  done
}

commit_folder() {
  # A merge that was cut short is begun again, since committing it as it stands could overwrite the remote's changes.
  git merge --quit
  git add --all
  # No .gitignore may keep a part of the record off the site.
  for folder in "${site}data" "${site}transcripts"; do
    if [ -d "$folder" ]; then git add --force -- "$folder"; fi
  done
  # The head is the only hash in this file. In a commit's message, it lets anyone see later that the ledger only grew.
  head=$(sed -n 's/^ *"sha256": "\([0-9a-f]*\)".*/\1/p' "${site}data/ledger.json")
  git diff --cached --quiet || git commit --quiet --message "Update the record${head:+ to ledger head $head}"
}

# Sets `remote` to the remote's newest commit, and `base` to the last that both sides have. Both are empty for a new branch.
fetch_remote() {
  base=
  remote=$(git ls-remote origin "$ref")
  [ -n "$remote" ] || return 0
  remote=${remote%%[!0-9a-f]*}
  git fetch --quiet --no-tags --refmap= origin "$ref"
  if base=$(git merge-base HEAD "$remote" 2>/dev/null); then return 0; fi
  # A repository can get its first file after it was cloned. A history that replaced the pushed one is another matter.
  if git show-ref --quiet --verify "$last_pushed_ref"; then
    fail "The remote's history is unrelated to this clone's, so nothing was pushed. Correct the address of origin. If the history was replaced on purpose, clone it again in place of $PWD."
  fi
  base=$(git mktree </dev/null)
}

refuse_another_record() {
  changed=$(git diff --name-only --no-renames "$base" "$remote" -- "${site}data" "${site}transcripts")
  [ -n "$changed" ] || return 0
  # A commit of this clone's that was reworded or squashed there still holds the record that was pushed.
  # A fetch by hand moves that ref too, so it counts only if it is this clone's own commit.
  if git merge-base --is-ancestor "$last_pushed_ref" HEAD 2>/dev/null &&
    git diff --quiet "$last_pushed_ref" "$remote" -- "${site}data" "${site}transcripts"; then return 0; fi
  fail "The remote's record differs from this clone's, as in $(printf '%s\n' "$changed" | head -n 1), so nothing was pushed. If it was edited there, revert that commit. If another home publishes there, stop one of the two. If this home wrote it, clone it again in place of $PWD."
}

# Whether commit $1 has a file $2 that Pitboss writes again in each export.
is_generated() {
  case $2 in "${site}csv/standings.csv" | "${site}csv/forecasts-"*.csv) return 0 ;; esac
  case $(git cat-file blob "$1:$2" 2>/dev/null | head -n 2) in *"Written by Pitboss, which replaces this file."*) return 0 ;; esac
  return 1
}

# Each file that the remote changed is taken whole, so nothing can conflict. A generated page stays as it was exported,
# unless the remote has someone's own page in its place.
merge_remote() {
  list=$git_dir/pitboss-paths
  git diff --name-only --no-renames "$base" "$remote" >"$list"
  set -- . ":(exclude)${site}data" ":(exclude)${site}transcripts"
  while IFS= read -r path; do
    is_generated HEAD "$path" || continue
    if is_generated "$remote" "$path" || ! git cat-file -e "$remote:$path" 2>/dev/null; then
      set -- "$@" ":(exclude,literal)$path"
    fi
  done <"$list"

  git merge --quiet --strategy=ours --no-ff --no-commit --allow-unrelated-histories "$remote"
  git diff --name-only --no-renames -z --diff-filter=D "$base" "$remote" -- "$@" >"$list"
  [ ! -s "$list" ] || git --literal-pathspecs rm --quiet --ignore-unmatch --pathspec-from-file="$list" --pathspec-file-nul
  git diff --name-only --no-renames -z --diff-filter=d "$base" "$remote" -- "$@" >"$list"
  [ ! -s "$list" ] || git --literal-pathspecs checkout --quiet "$remote" --pathspec-from-file="$list" --pathspec-file-nul
  git commit --quiet --message "Merge the commits that were made on the remote"
}

check() {
  fetch_remote
  [ "$base" = "$remote" ] || refuse_another_record
  # This commit is on no branch. It shows that git knows who commits, and the dry run shows that the key may write.
  trial=$(git commit-tree ${remote:+-p "$remote"} -m Trial "$(git mktree </dev/null)")
  git push --quiet --dry-run --no-verify origin "$trial:$ref"
  [ "$base" = "$remote" ] || exit 3
}

publish() {
  # A run by hand and the engine's take turns. A check takes no turn, so that it never delays a seal.
  exec 9<"$git_dir"
  flock 9
  remove_stale_locks
  commit_folder
  # It pushes even with nothing new to commit, because the last push may have failed.
  if refusal=$(git push --quiet origin "HEAD:$ref" 2>&1); then return 0; fi
  fetch_remote
  [ "$base" != "$remote" ] || fail "$refusal"
  refuse_another_record
  merge_remote
  git push --quiet origin "HEAD:$ref"
}

# The site may be a folder within the repository, such as docs/.
site=$(git rev-parse --show-prefix)
cd "$(git rev-parse --show-toplevel)"
git_dir=$(git rev-parse --absolute-git-dir)
ref=$(git symbolic-ref --quiet HEAD) || fail "$PWD is on no branch. End any rebase there, and switch to the site's branch."
last_pushed_ref=refs/remotes/origin/${ref#refs/heads/}

if [ "${1-}" = --check ]; then check; else publish; fi
