#include "store/curl.h"

#include "base/fs.h"
#include "base/regex.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HTTP_OK = 200, HTTP_REDIRECT = 300, HTTP_NOT_FOUND = 404, NOT_STARTED = 127 };
enum { LARGEST_DOWNLOAD = 1 << 30 };

static void add_option(struct buf *config, const char *name, const char *value)
{
    value = str_replace(str_replace(str_replace(value, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n");
    buf_format(config, "%s = \"%s\"\n", name, value);
}

static const char *either(const char *first, const char *second)
{
    return env_get(first) ? env_get(first) : env_get(second);
}

/* Returns the location as HTTP, with the bucket in its path. */
static const char *add_s3(struct buf *config, const char *bucket)
{
    const char *region = either("AWS_REGION", "AWS_DEFAULT_REGION"),
               *endpoint = either("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL");
    const char *id = env_get("AWS_ACCESS_KEY_ID"), *secret = env_get("AWS_SECRET_ACCESS_KEY"),
               *token = env_get("AWS_SESSION_TOKEN");
    region = region ? region : "us-east-1";
    if (id && secret) {
        add_option(config, "aws-sigv4", str_format("aws:amz:%s:s3", region));
        add_option(config, "user", str_format("%s:%s", id, secret));
        add_option(config, "header", "x-amz-content-sha256: UNSIGNED-PAYLOAD");
    }
    if (id && token)
        add_option(config, "header", str_format("x-amz-security-token: %s", token));
    return path_join(endpoint ? endpoint : str_format("https://s3.%s.amazonaws.com", region),
                     bucket);
}

static const char *config_of(const struct transfers *transfers, bool uploads, const char *location)
{
    struct buf config = {0};
    buf_text(&config, "netrc-optional\ngloboff\nconnect-timeout = 2\nproto = \"=http,https\"\n");
    /* A download also ends when it crawls, and the first that fails ends the others. An upload
     * holds up no step, and a server may need longer to store it. */
    if (uploads)
        buf_format(&config, "max-time = %d\n", UPLOAD_SECONDS);
    else
        buf_text(&config, "speed-time = 3\nspeed-limit = 50000\nmax-time = 60\nfail-early\n");
    buf_format(&config, "max-filesize = %d\n", LARGEST_DOWNLOAD);
    add_option(&config, "write-out", "%{urlnum} %{exitcode} %{http_code} %{errormsg}\n");
    if (env_get("NETRC"))
        add_option(&config, "netrc-file", env_get("NETRC"));
    if (str_after(location, "s3://"))
        location = add_s3(&config, str_after(location, "s3://"));
    VEC_EACH (const struct transfer, transfer, transfers) {
        add_option(&config, "url", path_join(location, transfer->name));
        if (uploads)
            add_option(&config, "upload-file", transfer->file);
        add_option(&config, "output", uploads ? "/dev/null" : transfer->file);
    }
    return config.data;
}

static void on_output(struct process *process, int fd, const char *data, size_t size)
{
    (void)fd;
    buf_add(&((struct batch *)process->owner)->output, data, size);
}

static void read_result(struct transfer *transfer, size_t index, const struct batch *batch)
{
    struct map result = {0};
    struct stat info;
    transfer->state = TRANSFER_FAILED;
    transfer->seconds = batch->process.outcome.seconds / (double)batch->transfers.count;
    if (!regex_test(str_format("^%zu (?<exit>\\d+) (?<status>\\d+) (?<words>.*)", index),
                    buf_string(&batch->output), &result)) {
        /* The failure of another transfer may have ended this one. */
        const char *words = regex_first("^\\d+ [1-9]\\d* \\d+ (.+)", buf_string(&batch->output));
        transfer->why =
            words ? words
            : batch->process.outcome.status == NOT_STARTED
                ? "curl is not installed"
                : "the transfer took too long or grew too large, or curl is older than 7.75";
        return;
    }
    long status = strtol(map_get(&result, "status"), NULL, 10);
    if (!str_equal(map_get(&result, "exit"), "0"))
        transfer->why = map_get(&result, "words") ? map_get(&result, "words") : "curl failed";
    else if (status >= HTTP_OK && status < HTTP_REDIRECT)
        transfer->state = TRANSFER_DONE;
    else
        transfer->why = str_format("the server answers with HTTP status %ld", status);
    if (status == HTTP_NOT_FOUND)
        transfer->state = TRANSFER_ABSENT;
    if (transfer->state == TRANSFER_DONE && stat(transfer->file, &info) == 0)
        transfer->bytes = (uint64_t)info.st_size;
}

static void on_finish(struct process *process)
{
    struct batch *batch = process->owner;
    close(batch->config);
    VEC_EACH (struct transfer, transfer, &batch->transfers)
        read_result(transfer, transfer_at, batch);
}

struct batch *batch_start(struct transfers transfers, bool uploads, const struct settings *settings)
{
    /* Credentials stay out of argv and off the disk. */
    struct batch *batch = NEW(struct batch);
    const char *config = config_of(&transfers, uploads, settings->of[SET_REMOTE_CACHE].text);
    *batch = (struct batch){.transfers = transfers, .config = memfd_create("curl", MFD_CLOEXEC)};
    fs_write_fd(batch->config, config, strlen(config));
    batch->process = (struct process){.argv = STRS("curl", "--disable", "--silent", "--parallel",
                                                   "--parallel-immediate", "--parallel-max", "16",
                                                   "--config", "-"),
                                      .input = str_format("/proc/self/fd/%d", batch->config),
                                      .on_output = on_output,
                                      .on_finish = on_finish,
                                      .owner = batch};
    process_start(&batch->process);
    return batch;
}

void batch_watch(struct batch *batch)
{
    struct stat info;
    VEC_EACH (const struct transfer, transfer, &batch->transfers)
        if (batch->process.running && stat(transfer->file, &info) == 0 &&
            info.st_size > LARGEST_DOWNLOAD)
            process_stop(&batch->process);
}
