# Real servers on loopback, in the working folder. stop_servers ends them.
# shellcheck shell=bash

free_port() {
    python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'
}

# serve NAME COMMAND...
serve() {
    "${@:2}" >"$1.log" 2>&1 3>&- </dev/null &
    echo $! >"$1.server"
}

stop_servers() {
    local file
    for file in "$1"/*.server; do [ ! -e "$file" ] || kill "$(cat "$file")" 2>/dev/null || true; done
}

await() {
    local tries
    for ((tries = 0; tries < 600; tries++)); do
        "$@" >/dev/null 2>&1 && return
        sleep 0.1
    done
    echo "never came true: $*" >&2
    return 1
}

# Sets HTTP and HTTPS. /open takes anything, /secret wants ci:hunter2, /full takes no upload, /slow
# sends a byte a second, /crawl 10 kB a second, /queue takes an upload every two seconds, and /small
# takes nginx's usual 1 MiB.
start_nginx() {
    local plain secure
    plain=$(free_port) secure=$(free_port)
    mkdir -p www/slow
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost \
        -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem 2>/dev/null
    echo 'ci:{PLAIN}hunter2' >passwords
    cat >nginx.conf <<END
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    client_body_temp_path body; proxy_temp_path body; fastcgi_temp_path body;
    uwsgi_temp_path body; scgi_temp_path body; access_log access.log;
    map \$request_method \$upload { PUT any; }
    limit_req_zone \$upload zone=uploads:1m rate=30r/m;
    server {
        listen 127.0.0.1:$plain; listen 127.0.0.1:$secure ssl;
        ssl_certificate cert.pem; ssl_certificate_key key.pem;
        root www; dav_methods PUT; create_full_put_path on; client_max_body_size 0;
        location /secret { auth_basic cache; auth_basic_user_file passwords; }
        location /full { if (\$request_method = PUT) { return 507; } }
        location /small { client_max_body_size 1m; }
        location /slow { limit_rate 1; }
        location /crawl { limit_rate 10k; }
        location /queue { limit_req zone=uploads burst=10; }
    }
}
END
    serve nginx "$TEST_NGINX" -p "$PWD" -c nginx.conf -e stderr
    export HTTP=http://127.0.0.1:$plain HTTPS=https://127.0.0.1:$secure
    await curl -s "$HTTP"
}

# Sets DAV to a folder of Apache's mod_dav, which makes no folders for an upload.
start_apache() {
    local port module
    port=$(free_port)
    # Started by root, it serves as a user who cannot enter a test's folder.
    DAV_FOLDER=$(mktemp -d /tmp/sycl-cc-dav-XXXXXX)
    mkdir "$DAV_FOLDER/www" && chmod 777 "$DAV_FOLDER" "$DAV_FOLDER/www"
    {
        for module in mpm_event authz_core dav dav_fs; do
            echo "LoadModule ${module}_module /usr/lib/apache2/modules/mod_$module.so"
        done
        printf '%s\n' "Listen 127.0.0.1:$port" 'ServerName localhost' "ErrorLog $PWD/apache.errors" \
            "PidFile $PWD/apache.pid" 'User #65534' 'Group #65534' "DocumentRoot $DAV_FOLDER/www" \
            "DavLockDB $DAV_FOLDER/locks" "<Directory $DAV_FOLDER/www>" 'Dav on' '</Directory>'
    } >apache.conf
    serve apache setsid /usr/sbin/apache2 -d "$PWD" -f apache.conf -DFOREGROUND
    export DAV=http://127.0.0.1:$port
    await curl -s "$DAV"
}

# start_odd_server OPTION...: sets ODD to a server with the habits of odd_server.py.
start_odd_server() {
    local port
    port=$(free_port)
    serve "odd-$port" python3 "$(dirname "${BASH_SOURCE[0]}")/odd_server.py" "$port" "$@"
    export ODD=http://127.0.0.1:$port ODD_LOG=$PWD/odd-$port.log
    await grep -q ready "$ODD_LOG"
}

# Sets the AWS variables for the bucket "cache".
start_s3() {
    local name ports=()
    # It also takes each port plus 10000.
    for name in master volume filer s3; do ports+=("-$name.port=$((11000 + $$ % 2000 * 4 + ${#ports[@]}))"); done
    mkdir s3
    echo '{"identities": [{"name": "ci", "actions": ["Admin"],
        "credentials": [{"accessKey": "key-id", "secretKey": "hunter2"}]}]}' >s3.json
    serve s3 "$TEST_WEED" server -dir=s3 -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false \
        -master.volumeSizeLimitMB=64 -volume.preStopSeconds=0 -s3 -s3.port.iceberg=0 \
        -s3.config=s3.json "${ports[@]}"
    export AWS_ENDPOINT_URL=http://127.0.0.1:${ports[3]#*=} AWS_ACCESS_KEY_ID=key-id AWS_SECRET_ACCESS_KEY=hunter2
    local put=(curl -sf --aws-sigv4 aws:amz:us-east-1:s3 -u key-id:hunter2 -H x-amz-content-sha256:UNSIGNED-PAYLOAD)
    await "${put[@]}" -X PUT "$AWS_ENDPOINT_URL/cache"
    # For some 15 seconds after the first upload it adds volumes, and further uploads stall.
    await "${put[@]}" -T s3.json "$AWS_ENDPOINT_URL/cache/ready"
    await test -e s3/cache_2.dat
}

# in_cluster COMMAND...: runs it in the network of the cluster that start_slurm made.
in_cluster() {
    nsenter -t "$(cat "$CLUSTER/network.server")" -n -u "$@"
}

# Two nodes of two CPUs, in a network of their own that has only loopback. They do not see the
# folder $CLUSTER/private. Needs root.
start_slurm() {
    local node
    export CLUSTER=$PWD SLURM_CONF=$PWD/slurm.conf
    mkdir -p munge state spool/n{1,2} private
    cat >slurm.conf <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$PWD/munge/socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
MailProg=/bin/true
MessageTimeout=8
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool/%n
SlurmctldPidFile=$PWD/controller.pid
SlurmdPidFile=$PWD/%n.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
DefMemPerCPU=1000
GresTypes=gpu
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=n[1-2] NodeHostname=localhost NodeAddr=127.0.0.1 Port=[17001-17002] CPUs=2 RealMemory=4000 Gres=gpu:1
PartitionName=build Nodes=n[1-2] Default=YES MaxTime=30 State=UP
END
    echo 'Name=gpu File=/dev/null' >gres.conf
    serve network unshare -n -u sh -c \
        'hostname localhost && ip link set lo up && ip addr add 127.0.0.2/8 dev lo && touch up && exec sleep 3600'
    await test -e up
    local enter=(nsenter -t "$(cat network.server)" -n -u)
    head -c 1024 /dev/urandom >munge/key && chmod 600 munge/key
    serve munge "${enter[@]}" /usr/sbin/munged -F -f "--key-file=$PWD/munge/key" "--socket=$PWD/munge/socket" \
        "--pid-file=$PWD/munge/pid" "--seed-file=$PWD/munge/seed"
    await test -S munge/socket
    serve controller "${enter[@]}" /usr/sbin/slurmctld -D -c
    for node in n1 n2; do
        # shellcheck disable=SC2016 # The inner shell expands these.
        serve $node "${enter[@]}" unshare -m sh -c \
            'mount -t tmpfs none "$CLUSTER/private" && exec /usr/sbin/slurmd -D -N "$0"' $node
    done
    await in_cluster srun --immediate=2 -N 2 true
}
