#include "store/server.h"

#include "base/digest.h"
#include "base/fs.h"
#include "base/regex.h"

#include <ctype.h>
#include <time.h>

#define S3_SCHEME "s3://"
#define BAZEL_PREFIX "bazel+"
#define UNSIGNED_PAYLOAD "UNSIGNED-PAYLOAD"

static const char *either(const char *first, const char *second)
{
    return env_get(first) ? env_get(first) : env_get(second);
}

static const char *s3_region(void)
{
    const char *region = either("AWS_REGION", "AWS_DEFAULT_REGION");
    return region ? region : "us-east-1";
}

/* In a URL that the user wrote, KEEPS_ESCAPES leaves each %XX as it is. */
static const char *escaped(const char *path, bool keeps_escapes)
{
    struct buf out = {0};
    for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
        bool is_escape = keeps_escapes && *at == '%' && isxdigit(at[1]) && isxdigit(at[2]);
        buf_format(&out, isalnum(*at) || strchr("/-._~", *at) || is_escape ? "%c" : "%%%02X", *at);
    }
    return buf_string(&out);
}

const char *url_origin(const char *url)
{
    const char *origin = regex_first("\\A([^/]*//[^/?#]*)", url);
    return origin ? origin : "";
}

const char *url_folder(const char *url)
{
    return regex_first("\\A([^/]*//[^?]*/[^/?]+/)[^/]+/?\\z", url);
}

static const char *s3_endpoint(void)
{
    const char *endpoint = either("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL");
    return endpoint ? endpoint : str_format("https://s3.%s.amazonaws.com", s3_region());
}

const char *server_fault(const char *location)
{
    return str_after(location, S3_SCHEME) &&
                   !regex_test("\\Ahttps?://[^\\s@?#/]+(?:/[^\\s@?#]*)?\\z", s3_endpoint(), NULL)
               ? "AWS_ENDPOINT_URL must be an http:// or https:// address with no credentials in it"
               : NULL;
}

const char *server_url(const char *location, const char *name)
{
    const char *bucket = str_after(location, S3_SCHEME), *bazel = str_after(location, BAZEL_PREFIX),
               *entry = bazel ? path_join("ac", name) : str_format("v4/%.2s/%s", name, name);
    if (bucket)
        return path_join(s3_endpoint(), escaped(path_join(bucket, entry), false));
    const char *url = path_join(bazel ? bazel : location, entry), *origin = url_origin(url);
    return str_format("%s%s", origin, escaped(url + strlen(origin), true));
}

bool server_takes_password(const char *location)
{
    return !str_after(location, S3_SCHEME);
}

static const char *signature_of(const char *request, const char *stamp, const char *scope,
                                const char *secret)
{
    struct view key = {str_format("AWS4%s", secret), strlen("AWS4") + strlen(secret)};
    struct strs parts = strs_split(scope, "/");
    vec_push(&parts, str_format("AWS4-HMAC-SHA256\n%s\n%s\n%s", stamp, scope,
                                digest_bytes(request, strlen(request))));
    STR_EACH (part, &parts)
        key = digest_keyed(key, part);
    return digest_spelt(key);
}

/* Amazon's Signature Version 4. Before 7.87, libcurl's own leaves headers unsigned that S3 wants
 * signed. */
struct strs server_headers(const char *location, const char *method, const char *url)
{
    const char *id = env_get("AWS_ACCESS_KEY_ID"), *secret = env_get("AWS_SECRET_ACCESS_KEY"),
               *token = env_get("AWS_SESSION_TOKEN"), *origin = url_origin(url);
    /* Only a redirect gives a query, which is then its own proof. */
    if (server_takes_password(location) || !id || !secret || strchr(url, '?'))
        return (struct strs){0};
    char stamp[sizeof "YYYYMMDDTHHMMSSZ"];
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y%m%dT%H%M%SZ", gmtime(&now));
    struct strs names = {0},
                headers = STRS(str_format("host:%s", path_base(origin)),
                               str_format("x-amz-content-sha256:%s", UNSIGNED_PAYLOAD),
                               str_format("x-amz-date:%s", stamp),
                               token ? str_format("x-amz-security-token:%s", token) : NULL);
    STR_EACH (header, &headers)
        vec_push(&names, str_until(header, ":"));
    const char *scope = str_format("%.8s/%s/s3/aws4_request", stamp, s3_region()),
               *request =
                   str_format("%s\n%s\n\n%s\n\n%s\n" UNSIGNED_PAYLOAD, method, url + strlen(origin),
                              strs_join(&headers, "\n"), strs_join(&names, ";"));
    STR_EACH (header, &headers)
        headers.items[header_at] =
            str_format("%s: %s", names.items[header_at], strchr(header, ':') + 1);
    vec_push(&headers,
             str_format("Authorization: AWS4-HMAC-SHA256 Credential=%s/%s, SignedHeaders=%s, "
                        "Signature=%s",
                        id, scope, strs_join(&names, ";"),
                        signature_of(request, stamp, scope, secret)));
    return headers;
}
