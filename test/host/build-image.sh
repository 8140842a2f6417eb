#!/bin/bash
# Builds the disk of a Debian server with systemd, AppArmor and Pitboss, as root and with no loop device.
# Arguments: Debian's release; a folder, in which the bare system is kept for the next time; a folder for the disk, its
# kernel and its key; the guest's /opt/lab; the tarball to install; and any that the guest must be able to install later.
set -euo pipefail
suite=$1 dir=$2 out=$3 lab=$4 tarball=$5
root=$dir/root
mkdir -p "$dir" "$out"

if [[ ! -e $dir/bare.done ]]; then
  mirror=$(apt-get indextargets --format '$(REPO_URI) $(LABEL)' | awk '$2 == "Debian" && !seen++ { print $1 }')
  rm -rf --one-file-system "$root"
  # netbase is left out, as some minimal images leave it out.
  mmdebstrap --quiet --mode=root --variant=apt --dpkgopt=force-unsafe-io \
    --dpkgopt='path-exclude=/usr/share/man/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
    --include=systemd,systemd-sysv,systemd-resolved,udev,dbus,libpam-systemd,linux-image-cloud-amd64,initramfs-tools,zstd,kmod \
    --include=apparmor,bubblewrap,passt,iproute2,openssh-server,sudo,procps,ca-certificates,curl,login,libatomic1 \
    "$suite" "$root" ${mirror:+"$mirror"} >"$dir/bare.log" 2>&1 || { tail "$dir/bare.log"; exit 1; }
  chroot "$root" useradd --create-home --shell /bin/bash admin
  ssh-keygen -q -t ed25519 -N '' -C lab -f "$dir/key" <<<y >/dev/null
  touch "$dir/bare.done"
fi

# A server with one address, systemd-resolved's stub, and an administrator. Nothing in it calls out.
echo bench >"$root/etc/hostname"
printf '127.0.0.1 localhost\n127.0.1.1 bench\n::1 localhost\n' >"$root/etc/hosts"
echo '/dev/vda / ext4 defaults 0 1' >"$root/etc/fstab"
rm -f "$root"/etc/apt/sources.list{,.d/*}
printf '[Match]\nName=eth0\n[Network]\nAddress=192.168.77.2/24\nGateway=192.168.77.1\nDNS=192.168.77.1\nLLMNR=no\nIPv6AcceptRA=no\n' \
  >"$root/etc/systemd/network/lab.network"
printf '[Resolve]\nFallbackDNS=\n' | install -D -m644 /dev/stdin "$root/etc/systemd/resolved.conf.d/lab.conf"
ln -sf ../run/systemd/resolve/stub-resolv.conf "$root/etc/resolv.conf"
# The kernel would otherwise drop some of AppArmor's denials from its log.
echo 'kernel.printk_ratelimit = 0' | install -D -m644 /dev/stdin "$root/etc/sysctl.d/lab.conf"
export SYSTEMD_LOG_LEVEL=err
chroot "$root" systemctl -q enable systemd-networkd systemd-resolved ssh
chroot "$root" systemctl -q mask apt-daily.timer apt-daily-upgrade.timer e2scrub_reap.service serial-getty@ttyS0.service
install -d -o 1000 -g 1000 -m700 "$root/home/admin/.ssh"
install -o 1000 -g 1000 -m600 "$dir/key.pub" "$root/home/admin/.ssh/authorized_keys"
echo 'admin ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/admin"

modules=$root/usr/lib/node_modules
rm -rf "$modules" "$root/opt/lab" "$root/usr/bin/pitboss" "$root"/home/admin/*.tgz
mkdir -p "$modules"
install -m755 "$(realpath "$(command -v node)")" "$root/usr/bin/node"
cp -a "$(dirname "$(realpath "$(command -v npm)")")/.." "$modules/npm"
ln -sf ../lib/node_modules/npm/bin/npm-cli.js "$root/usr/bin/npm"
cp -r "$lab" "$root/opt/lab"

# Under emulation, SQLite would take half an hour to compile. So its installer is given the checkout's build, as a download.
sqlite=$(dirname "$0")/../../node_modules/better-sqlite3
build=$(node -p "\`better-sqlite3-v\${require('$(realpath "$sqlite")/package.json').version}-node-v\${process.versions.modules}-linux-x64\`")
tar -C "$sqlite" -czf "$root/opt/lab/$build.tar.gz" build/Release/better_sqlite3.node
install_to() {
  npm_config_better_sqlite3_local_prebuilds=$root/opt/lab \
    npm install --global --silent --no-audit --no-fund --prefer-offline --cache "$root/root/.npm" --prefix "$1" "$2"
}
install_to "$root/usr" "$tarball"
for later in "${@:6}"; do
  install_to "$dir/unused" "$later"
  rm -rf "$dir/unused"
  install -m644 "$later" "$root/home/admin/"
done
printf 'offline=true\naudit=false\nregistry=%s\nbetter_sqlite3_local_prebuilds=/opt/lab\n' "$(npm config get registry)" >"$root/root/.npmrc"
chmod -R a+rX "$modules" "$root/opt/lab"

cp "$dir/key" "$out/key"
cp "$root"/boot/vmlinuz-* "$out/kernel"
cp "$root"/boot/initrd.img-* "$out/initrd"
rm -f "$out/disk.img"
mke2fs -q -t ext4 -d "$root" "$out/disk.img" 4G >/dev/null
