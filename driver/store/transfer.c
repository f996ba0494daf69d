#include "store/transfer.h"

#include "base/fs.h"
#include "base/process.h"
#include "store/libcurl.h"
#include "store/server.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/epoll.h>

enum { MOST_AT_ONCE = 16, MOST_RETRIES = 3, MOST_REDIRECTS = 5, MOST_FOLDER_REQUESTS = 16 };
enum { CONNECT_SECONDS = 4, PATIENCE_SECONDS = 10, LEAST_BYTES_A_SECOND = 50000 };
static const double FIRST_RETRY_SECONDS = 0.1, LONGEST_RETRY_SECONDS = 3;

enum {
    HTTP_OK = 200,
    HTTP_REDIRECT = 300,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_NOT_ALLOWED = 405,
    HTTP_CONFLICT = 409,
    HTTP_TOO_MANY = 429,
    HTTP_SERVER_ERROR = 500,
    HTTP_BAD_GATEWAY = 502,
    HTTP_GATEWAY_TIMEOUT = 504,
};

/* A transfer may take several requests. */
struct exchange {
    struct transfer *transfer;
    const char *url;
    struct strs missing_folders; /* WebDAV wants each made by a request; the last is next */
    unsigned retries, redirects, folder_requests;
    double not_before;

    CURL *request; /* the one that is open, or NULL */
    struct curl_slist *headers;
    FILE *file;
    char error[CURL_ERROR_SIZE];
};

static const struct libcurl *curl;
static CURLM *multi;
static int sockets; /* an epoll set */
static struct VEC(struct exchange) exchanges;
static size_t open_requests;

static int on_socket(CURL *request, curl_socket_t fd, int wish, void *unused, void *also_unused)
{
    struct epoll_event event = {.events = (wish & CURL_POLL_IN ? EPOLLIN : 0U) |
                                          (wish & CURL_POLL_OUT ? EPOLLOUT : 0U),
                                .data.fd = fd};
    (void)request, (void)unused, (void)also_unused;
    epoll_ctl(sockets, EPOLL_CTL_DEL, fd, NULL);
    if (wish != CURL_POLL_REMOVE) {
        fcntl(fd, F_SETFD, FD_CLOEXEC);
        epoll_ctl(sockets, EPOLL_CTL_ADD, fd, &event);
    }
    return 0;
}

static void close_request(struct exchange *exchange)
{
    if (!exchange->request)
        return;
    curl->multi_remove_handle(multi, exchange->request);
    curl->easy_cleanup(exchange->request);
    curl->slist_free_all(exchange->headers);
    fclose(exchange->file);
    exchange->request = NULL;
    exchange->headers = NULL;
    open_requests--;
}

static void end(struct transfer *transfer, enum transfer_state state, const char *why)
{
    transfer->state = state;
    transfer->why = why;
    if (transfer->on_end)
        transfer->on_end(transfer);
    process_hurry();
}

/* A limit of libcurl's own would trust the server's word. */
static size_t on_body(const char *data, size_t one, size_t size, void *own)
{
    const struct exchange *exchange = own;
    struct transfer *transfer = exchange->transfer;
    if (transfer->is_upload)
        return size;
    transfer->bytes += size;
    return transfer->bytes > LARGEST_TRANSFER ? 0 : fwrite(data, one, size, exchange->file);
}

/* No other host gets them, nor another port of this one. */
static void add_credentials(struct exchange *exchange, const char *method, const char *url)
{
    const struct transfer *transfer = exchange->transfer;
    if (!str_equal(url_origin(url), url_origin(server_url(transfer->location, transfer->name))))
        return;
    struct strs headers = server_headers(transfer->location, method, url);
    STR_EACH (header, &headers)
        exchange->headers = curl->slist_append(exchange->headers, header);
    if (server_takes_password(transfer->location))
        curl->easy_setopt(exchange->request, CURLOPT_NETRC, (long)CURL_NETRC_OPTIONAL);
}

/* The curl program reads these variables, and its library does not. */
static void follow_variables(CURL *request)
{
    static const struct {
        const char *variable;
        CURLoption option;
    } paths[] = {{"NETRC", CURLOPT_NETRC_FILE},
                 {"SSL_CERT_DIR", CURLOPT_CAPATH},
                 {"SSL_CERT_FILE", CURLOPT_CAINFO},
                 {"CURL_CA_BUNDLE", CURLOPT_CAINFO}};
    for (size_t i = 0; i < COUNT(paths); i++)
        if (env_get(paths[i].variable))
            curl->easy_setopt(request, paths[i].option, env_get(paths[i].variable));
}

static void set_body(struct exchange *exchange)
{
    struct stat info = {0};
    fstat(fileno(exchange->file), &info);
    exchange->transfer->bytes = (uint64_t)info.st_size;
    curl->easy_setopt(exchange->request, CURLOPT_UPLOAD, 1L);
    curl->easy_setopt(exchange->request, CURLOPT_READDATA, exchange->file);
    curl->easy_setopt(exchange->request, CURLOPT_INFILESIZE_LARGE, (curl_off_t)info.st_size);
    /* To ask for leave first would cost a round trip. */
    exchange->headers = curl->slist_append(exchange->headers, "Expect:");
}

static void open_request(struct exchange *exchange)
{
    struct transfer *transfer = exchange->transfer;
    const char *folder = strs_at(&exchange->missing_folders, exchange->missing_folders.count - 1),
               *url = folder ? folder : exchange->url,
               *method = folder                ? "MKCOL"
                         : transfer->is_upload ? "PUT"
                                               : "GET";
    if (!(exchange->file = fopen(transfer->file, transfer->is_upload ? "re" : "we"))) {
        end(transfer, TRANSFER_FAILED, "the temporary folder cannot be written");
        return;
    }
    CURL *request = exchange->request = curl->easy_init();
    transfer->bytes = 0;
    *exchange->error = '\0';
    curl->easy_setopt(request, CURLOPT_URL, url);
    curl->easy_setopt(request, CURLOPT_CUSTOMREQUEST, method);
    curl->easy_setopt(request, CURLOPT_USERAGENT, "sycl-cc/" VERSION);
    curl->easy_setopt(request, CURLOPT_PRIVATE, exchange);
    curl->easy_setopt(request, CURLOPT_ERRORBUFFER, exchange->error);
    curl->easy_setopt(request, CURLOPT_WRITEFUNCTION, on_body);
    curl->easy_setopt(request, CURLOPT_WRITEDATA, exchange);
    curl->easy_setopt(request, CURLOPT_NOSIGNAL, 1L);
    curl->easy_setopt(request, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl->easy_setopt(request, CURLOPT_LOW_SPEED_TIME, (long)PATIENCE_SECONDS);
    curl->easy_setopt(request, CURLOPT_LOW_SPEED_LIMIT, (long)LEAST_BYTES_A_SECOND);
    if (!transfer->is_upload)
        curl->easy_setopt(request, CURLOPT_TIMEOUT, PATIENCE_SECONDS + (long)transfer->worth);
    else if (!folder)
        set_body(exchange);
    follow_variables(request);
    add_credentials(exchange, method, url);
    curl->easy_setopt(request, CURLOPT_HTTPHEADER, exchange->headers);
    curl->multi_add_handle(multi, request);
    open_requests++;
}

/* What the server made of one request. */
struct reply {
    CURLcode code;
    long status;
    const char *redirect; /* it may hold a signature, so no message shows it */
    double retry_after;
};

static struct reply reply_of(const struct exchange *exchange, CURLcode code)
{
    struct reply reply = {.code = fflush(exchange->file) == 0 ? code : CURLE_WRITE_ERROR};
    curl_off_t seconds = 0;
    curl->easy_getinfo(exchange->request, CURLINFO_RESPONSE_CODE, &reply.status);
    curl->easy_getinfo(exchange->request, CURLINFO_REDIRECT_URL, &reply.redirect);
    curl->easy_getinfo(exchange->request, CURLINFO_RETRY_AFTER, &seconds);
    reply.redirect = reply.redirect ? str_copy(reply.redirect) : NULL;
    reply.retry_after = (double)seconds;
    return reply;
}

static bool may_pass(const struct reply *reply)
{
    return reply->status == HTTP_TOO_MANY || reply->status == HTTP_SERVER_ERROR ||
           (reply->status >= HTTP_BAD_GATEWAY && reply->status <= HTTP_GATEWAY_TIMEOUT) ||
           reply->code == CURLE_GOT_NOTHING || reply->code == CURLE_SEND_ERROR ||
           reply->code == CURLE_RECV_ERROR || reply->code == CURLE_PARTIAL_FILE ||
           reply->code == CURLE_SEND_FAIL_REWIND || reply->code == CURLE_SSL_CONNECT_ERROR ||
           reply->code == CURLE_HTTP2 || reply->code == CURLE_HTTP2_STREAM;
}

static bool retries(struct exchange *exchange, const struct reply *reply)
{
    if (!may_pass(reply) || exchange->retries == MOST_RETRIES ||
        reply->retry_after > LONGEST_RETRY_SECONDS)
        return false;
    double pause = FIRST_RETRY_SECONDS * (1 << 2 * exchange->retries++);
    exchange->not_before =
        clock_seconds() + (reply->retry_after > pause ? reply->retry_after : pause);
    return true;
}

/* Never from HTTPS to HTTP, where anybody on the way could choose our code. */
static bool redirects(struct exchange *exchange, const struct reply *reply)
{
    if (!reply->redirect || exchange->redirects++ == MOST_REDIRECTS ||
        !(str_after(reply->redirect, "https://") ||
          (str_after(reply->redirect, "http://") && str_after(exchange->url, "http://"))))
        return false;
    exchange->url = reply->redirect;
    return true;
}

static bool makes_folders(struct exchange *exchange, const struct reply *reply)
{
    struct strs *missing = &exchange->missing_folders;
    const char *last = strs_at(missing, missing->count - 1),
               *above = url_folder(last ? last : exchange->url);
    /* Apache gives either of the others if a second request has just made it. The upload tells. */
    if (last && (reply->status / 100 == HTTP_OK / 100 || reply->status == HTTP_NOT_ALLOWED ||
                 reply->status == HTTP_FORBIDDEN)) {
        missing->items[--missing->count] = NULL;
        return true;
    }
    if (!exchange->transfer->is_upload || reply->status != HTTP_CONFLICT || !above ||
        exchange->folder_requests++ == MOST_FOLDER_REQUESTS)
        return false;
    vec_push(missing, above);
    return true;
}

static const char *fault_of(const struct exchange *exchange, const struct reply *reply)
{
    if (reply->code == CURLE_WRITE_ERROR)
        return "the download has over 1 GiB, or does not fit in the temporary folder";
    if (reply->code == CURLE_OPERATION_TIMEDOUT)
        return str_format("it is too slow: %s", exchange->error);
    /* libcurl may quote a proxy's address, with its password. */
    if (reply->code && reply->status < HTTP_REDIRECT)
        return *exchange->error && !exchange->redirects && !strchr(exchange->error, '@')
                   ? exchange->error
                   : curl->easy_strerror(reply->code);
    return str_format("the server answers %swith HTTP status %ld",
                      exchange->missing_folders.count ? "a request to make a folder " : "",
                      reply->status);
}

static void conclude(struct exchange *exchange, CURLcode code)
{
    struct reply reply = reply_of(exchange, code);
    struct transfer *transfer = exchange->transfer;
    close_request(exchange);
    if (retries(exchange, &reply) || redirects(exchange, &reply) || makes_folders(exchange, &reply))
        return;
    if (!reply.code && reply.status / 100 == HTTP_OK / 100)
        end(transfer, TRANSFER_DONE, NULL);
    else if (reply.status == HTTP_NOT_FOUND && !transfer->is_upload)
        end(transfer, TRANSFER_ABSENT, NULL);
    else
        end(transfer, TRANSFER_FAILED, fault_of(exchange, &reply));
}

void transfer_start(struct transfer *transfer)
{
    const char *why = server_fault(transfer->location);
    if (!why && !curl && (curl = libcurl_load(&why))) {
        multi = curl->multi_init();
        sockets = epoll_create1(EPOLL_CLOEXEC);
        curl->multi_setopt(multi, CURLMOPT_SOCKETFUNCTION, on_socket);
        process_wake_on(sockets);
    }
    if (why) {
        end(transfer, TRANSFER_FAILED, why);
        return;
    }
    struct exchange *exchange = NEW(struct exchange);
    exchange->transfer = transfer;
    exchange->url = server_url(transfer->location, transfer->name);
    vec_push(&exchanges, exchange);
}

static bool is_due(const struct exchange *exchange)
{
    const struct transfer *transfer = exchange->transfer;
    return transfer->state == TRANSFER_WAITING && !exchange->request &&
           exchange->not_before <= clock_seconds() &&
           (!transfer->after || transfer->after->state == TRANSFER_DONE);
}

/* Downloads go first, since steps wait for them. */
static void open_due_requests(void)
{
    size_t kept = 0;
    VEC_EACH (struct exchange, exchange, &exchanges)
        if (exchange->transfer->state == TRANSFER_WAITING)
            exchanges.items[kept++] = exchange;
    exchanges.count = kept;
    for (int uploads = 0; uploads <= 1; uploads++)
        VEC_EACH (struct exchange, exchange, &exchanges)
            if (open_requests < MOST_AT_ONCE && exchange->transfer->is_upload == uploads &&
                is_due(exchange))
                open_request(exchange);
}

/* Returns whether a request has ended. */
static bool serve_sockets(void)
{
    struct epoll_event events[2 * MOST_AT_ONCE];
    int unused, count = epoll_wait(sockets, events, COUNT(events), 0);
    bool has_ended = false;
    for (int i = 0; i < count; i++)
        curl->multi_socket_action(multi, events[i].data.fd, 0, &unused);
    curl->multi_socket_action(multi, CURL_SOCKET_TIMEOUT, 0, &unused);
    for (const CURLMsg *message; (message = curl->multi_info_read(multi, &unused));) {
        struct exchange *exchange;
        curl->easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &exchange);
        conclude(exchange, message->data.result);
        has_ended = true;
    }
    return has_ended;
}

void transfers_poll(void)
{
    long due_ms = -1;
    if (!multi)
        return;
    do
        open_due_requests();
    while (serve_sockets());
    curl->multi_timeout(multi, &due_ms);
    if (open_requests && (due_ms == 0 || due_ms == 1))
        process_hurry();
}

bool transfers_are_open(bool uploads)
{
    VEC_EACH (const struct exchange, exchange, &exchanges)
        if (exchange->transfer->is_upload == uploads &&
            exchange->transfer->state == TRANSFER_WAITING)
            return true;
    return false;
}

void transfers_abandon(bool uploads)
{
    VEC_EACH (struct exchange, exchange, &exchanges) {
        if (exchange->transfer->is_upload != uploads ||
            exchange->transfer->state != TRANSFER_WAITING)
            continue;
        close_request(exchange);
        exchange->transfer->state = TRANSFER_FAILED;
    }
}
