/*
 * Serves a form in Shift_JIS on the loopback address, and answers queries, posts and uploads with what it understood,
 * as JSON in UTF-8. It prints its port, and runs until SIGINT or SIGTERM.
 *
 *   cc server.c $(pkg-config --cflags --libs charwire libmicrohttpd) -o server && ./server 8080
 */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <charwire.h>
#include <microhttpd.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_BODY = 16 << 20 };

/* The browser fills in _charset_. The labels are 名前 and 送信. */
static const char PAGE[] = "<!doctype html><title>charwire</title><form method=post enctype=multipart/form-data>"
                           "<input type=hidden name=_charset_><label>\x96\xBC\x91\x4F <input name=name></label>"
                           "<input type=file name=file><button>\x91\x97\x90\x4D</button></form>\n";

/* A part of a multipart body. */
struct part {
    struct part *next;
    /* The Content-Disposition of an upload, or the Content-Type of a value that names its own charset; else NULL. */
    char *header;
    int is_upload;
    /* That value, which is no evidence for the encoding of the others. */
    FILE *value;
    char *data;
    size_t len;
};

struct request {
    /* The query and the body, gathered as one form so that all fields are evidence for the encoding. */
    FILE *form;
    char *form_data;
    size_t form_len, received;
    struct MHD_PostProcessor *multipart;
    /* The last fields of the form are these parts. */
    struct part *first, *last;
    size_t part_count;
    int has_begun, is_broken;
};

static void put_json(FILE *out, const char *text, size_t len) {
    fputc('"', out);
    for (const unsigned char *at = (const unsigned char *)text; len--; at++)
        fprintf(out, *at < ' ' || strchr("\"\\<", *at) ? "\\u%04x" : "%c", *at);
    fputc('"', out);
}

static void put_escaped(FILE *out, const char *bytes, size_t len) {
    while (len--)
        fprintf(out, "%%%02X", (unsigned char)*bytes++);
}

static int begin_part(struct request *request, const char *name, const char *filename, const char *type) {
    struct part *part = calloc(1, sizeof *part);
    const char *charset;
    if (!part)
        return 0;
    request->last = *(request->last ? &request->last->next : &request->first) = part;
    request->part_count++;
    fputc('&', request->form);
    put_escaped(request->form, name, strlen(name));
    fputc('=', request->form);
    if (filename) {
        /*
         * libmicrohttpd gives the name as it stood between the quotes. It is evidence too, unless it is in ISO-2022-JP,
         * where the browser's %22 may stand for half a character.
         */
        put_escaped(request->form, filename, strchr(filename, '\x1B') ? 0 : strlen(filename));
        part->is_upload = 1;
        if (asprintf(&part->header, "form-data;filename=\"%s\"", filename) < 0)
            part->header = NULL;
        return part->header != NULL;
    }
    if (type && (charwire_content_type_charset(type, strlen(type), &charset) == CHARWIRE_ERROR_UNKNOWN_ENCODING || charset))
        return (part->header = strdup(type)) && (part->value = open_memstream(&part->data, &part->len));
    return 1;
}

static enum MHD_Result add_part(void *context, enum MHD_ValueKind kind, const char *name, const char *filename,
                                const char *type, const char *transfer, const char *data, uint64_t offset, size_t len) {
    struct request *request = context;
    (void)kind, (void)transfer;
    if (!name || (offset == 0 && !begin_part(request, name, filename, type)))
        return MHD_NO;
    if (request->last->value)
        return fwrite(data, 1, len, request->last->value) == len ? MHD_YES : MHD_NO;
    if (!filename)
        put_escaped(request->form, data, len);
    return MHD_YES;
}

/* Writes the file name of an upload, or a value that has its own charset. */
static charwire_status put_part(FILE *out, struct part *part, const char *encoding) {
    const uint32_t for_files = CHARWIRE_READ_BASE_NAME | CHARWIRE_READ_REFERENCES;
    charwire_text *text;
    charwire_status status;
    if (part->is_upload)
        status = charwire_filename_decode(part->header, strlen(part->header), encoding, NULL, for_files, &text);
    else if (fflush(part->value) == 0)
        status = charwire_body_decode(part->data, part->len, part->header, NULL, 0, &text);
    else
        return CHARWIRE_ERROR_OUT_OF_MEMORY;
    put_json(out, charwire_text_data(text), charwire_text_length(text));
    charwire_text_free(text);
    return status;
}

static charwire_status describe(FILE *out, const struct request *request, const char *charset, const char *languages) {
    static const char *const BASES[] = {"given", "bom", "label", "declaration", "detection", "fallback"};
    struct part *next = request->first;
    charwire_hints *hints;
    charwire_text *form;
    charwire_status status;
    size_t len;

    /* Hints that cannot be made or understood are merely no hints. */
    charwire_hints_new(&hints);
    charwire_hints_set_declared(hints, charset);
    charwire_hints_set_languages(hints, languages);
    status = charwire_form_decode(request->form_data, request->form_len, NULL, hints, CHARWIRE_READ_REFERENCES, &form);
    charwire_hints_free(hints);
    if (status == CHARWIRE_OK)
        fprintf(out, "{\"encoding\":\"%s\",\"basis\":\"%s\",\"fields\":[", charwire_text_encoding(form),
                BASES[charwire_text_basis(form)]);
    for (size_t i = 0, count = charwire_form_count(form); i < count && status == CHARWIRE_OK; i++) {
        struct part *part = count - i <= request->part_count ? next : NULL;
        const char *text = charwire_form_name(form, i, &len);
        fputs(i ? ",{\"name\":" : "{\"name\":", out);
        put_json(out, text, len);
        fputs(part && part->is_upload ? ",\"filename\":" : ",\"value\":", out);
        text = charwire_form_value(form, i, &len);
        if (part && part->header)
            status = put_part(out, part, charwire_text_encoding(form));
        else
            put_json(out, text, len);
        fputc('}', out);
        next = part ? part->next : next;
    }
    fputs("]}\n", out);
    charwire_text_free(form);
    return status;
}

static enum MHD_Result reply(struct MHD_Connection *connection, unsigned code, const char *type, const char *body) {
    struct MHD_Response *response = MHD_create_response_from_buffer(strlen(body), (void *)body, MHD_RESPMEM_MUST_COPY);
    enum MHD_Result result = response && MHD_add_response_header(response, "Content-Type", type)
                                 ? MHD_queue_response(connection, code, response)
                                 : MHD_NO;
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, const char *reason) {
    char json[256];
    snprintf(json, sizeof json, "{\"error\":\"%s\"}\n", reason);
    return reply(connection, MHD_HTTP_BAD_REQUEST, "application/json", json);
}

static enum MHD_Result answer(void *unused, struct MHD_Connection *connection, const char *path, const char *method,
                              const char *version, const char *data, size_t *len, void **context) {
    struct request *request = *context;
    const char *type = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Content-Type"), *charset = NULL;
    const char *languages = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Accept-Language");
    char *json = NULL;
    size_t json_len;
    (void)unused, (void)path, (void)version;

    if (!request || (request->received += *len) > LARGEST_BODY)
        return MHD_NO;
    if (!request->has_begun++) {
        if (type && strncasecmp(type, "multipart/", 10) == 0)
            request->is_broken = !(request->multipart = MHD_create_post_processor(connection, 65536, add_part, request));
        return MHD_YES;
    }
    if (*len) {
        if (request->multipart)
            request->is_broken |= MHD_post_process(request->multipart, data, *len) == MHD_NO;
        else
            fwrite(data, 1, *len, request->form);
        *len = 0;
        return MHD_YES;
    }
    if (fflush(request->form) != 0 || request->is_broken)
        return refuse(connection, "unreadable body");
    if (request->form_len == 0 && strcmp(method, "GET") == 0)
        return reply(connection, MHD_HTTP_OK, "text/html;charset=Shift_JIS", PAGE);

    if (type)
        charwire_content_type_charset(type, strlen(type), &charset);
    FILE *out = open_memstream(&json, &json_len);
    if (!out)
        return MHD_NO;
    charwire_status status = describe(out, request, charset, languages);
    enum MHD_Result result = MHD_NO;
    if (fclose(out) == 0)
        result = status == CHARWIRE_OK ? reply(connection, MHD_HTTP_OK, "application/json", json)
                                       : refuse(connection, charwire_status_message(status));
    free(json);
    return result;
}

/* Only this callback sees the query before libmicrohttpd unescapes it. */
static void *begin(void *unused, const char *target, struct MHD_Connection *connection) {
    struct request *request = calloc(1, sizeof *request);
    const char *query = target ? strchr(target, '?') : NULL;
    (void)unused, (void)connection;
    if (!request || !(request->form = open_memstream(&request->form_data, &request->form_len))) {
        free(request);
        return NULL;
    }
    if (query)
        fprintf(request->form, "%s&", query);
    return request;
}

static void end(void *unused, struct MHD_Connection *connection, void **context, enum MHD_RequestTerminationCode why) {
    struct request *request = *context;
    (void)unused, (void)connection, (void)why;
    if (!request)
        return;
    MHD_destroy_post_processor(request->multipart);
    for (struct part *part; (part = request->first); free(part)) {
        request->first = part->next;
        if (part->value)
            fclose(part->value);
        free(part->data);
        free(part->header);
    }
    fclose(request->form);
    free(request->form_data);
    free(request);
}

int main(int argc, char **argv) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    sigset_t stop;
    int received;

    address.sin_port = htons(argc > 1 ? atoi(argv[1]) : 0);
    sigemptyset(&stop);
    sigaddset(&stop, SIGINT);
    sigaddset(&stop, SIGTERM);
    sigprocmask(SIG_BLOCK, &stop, NULL);
    struct MHD_Daemon *server = MHD_start_daemon(MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ERROR_LOG, 0, NULL, NULL, answer,
                                                 NULL, MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_URI_LOG_CALLBACK, begin,
                                                 NULL, MHD_OPTION_NOTIFY_COMPLETED, end, NULL, MHD_OPTION_END);
    if (!server)
        return 1;
    printf("%d\n", MHD_get_daemon_info(server, MHD_DAEMON_INFO_BIND_PORT)->port);
    fflush(stdout);
    sigwait(&stop, &received);
    MHD_stop_daemon(server);
    return 0;
}
