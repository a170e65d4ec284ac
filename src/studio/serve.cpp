#include "studio/internal/serve.hpp"

#include <cstdlib>
#include <mutex>
#include <random>

#include "core/internal/format.hpp"
#include "studio/http.hpp"
#include "studio/page.hpp"
#include "studio/studio.hpp"

namespace reprise::studio {
namespace {

/// `REPRISE_STUDIO_PAGE` can name a folder with studio.js and studio.css, to read in place of the embedded ones.
Result<std::string> page_file(const std::string& path, std::span<const std::string_view> pieces) {
    const char* folder = std::getenv("REPRISE_STUDIO_PAGE"); // NOLINT(concurrency-mt-unsafe): nothing sets it.
    if (folder != nullptr && *folder != '\0')
        return read_file(folder + path);
    if (pieces.empty())
        return fail("this program was built without the studio's page: " + std::string(embedded_page.why_missing));
    std::string text;
    for (const std::string_view piece : pieces)
        text += piece;
    return text;
}

std::string new_token() {
    std::random_device source;
    std::uniform_int_distribution<std::uint64_t> bits;
    const std::string half = to_hex(bits(source));
    return half + to_hex(bits(source));
}

/// Compares in constant time, so that the time taken tells nothing about the secret.
bool is_same_secret(std::string_view given, std::string_view secret) {
    std::size_t difference = given.size() ^ secret.size();
    for (std::size_t index = 0; index < std::min(given.size(), secret.size()); ++index)
        difference |= static_cast<unsigned char>(given[index] ^ secret[index]);
    return difference == 0;
}

HttpResponse plain_response(int status, const std::string& text) {
    return {status, "text/plain; charset=utf-8", text + "\n"};
}

/// Checks that a request comes from the user's own page, and answers it with a route or a file of the page. The Host
/// header stops DNS rebinding, Origin stops other sites' pages, and the token stops other programs on the machine.
class Site {
public:
    explicit Site(Studio& studio) : studio_(&studio) {}

    /// Gives the address to open.
    std::string listen_on(int port) {
        // Browsers leave out the default port.
        port_ = port == 80 ? "" : ":" + std::to_string(port);
        return "http://127.0.0.1" + port_ + "/?token=" + token_;
    }

    [[nodiscard]] std::optional<HttpResponse> refuse(const HttpRequest& request) const {
        if (request.host != "127.0.0.1" + port_ && request.host != "localhost" + port_)
            return plain_response(403, "The studio answers only as 127.0.0.1" + port_ + ".");
        if (request.origin && *request.origin != "http://" + request.host)
            return plain_response(403, "The studio answers only its own page.");
        if (!is_same_secret(request.token, token_))
            return plain_response(403, "Open the whole address that the studio printed, with its token.");
        return std::nullopt;
    }

    HttpResponse answer(const HttpRequest& request) {
        constexpr std::string_view api = "/api/";
        if (request.method != "POST" || !request.path.starts_with(api))
            return page(request.path);
        const std::scoped_lock one_at_a_time(mutex_);
        Result<std::string> result = studio_->call(request.path.substr(api.size()), request.body);
        if (!result)
            return {400, "application/json",
                    reprise::detail::json_text({{"diagnostics", diagnostic_list(result.error().diagnostics)}})};
        return {200, "application/json", std::move(*result)};
    }

private:
    [[nodiscard]] HttpResponse page(const std::string& path) const {
        if (path == "/")
            return {200, "text/html; charset=utf-8",
                    reprise::detail::format(R"(<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Reprise Studio</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="studio.css?token={0}">
<script type="module" src="studio.js?token={0}"></script>
<div id="studio"></div>
</html>
)",
                                            token_)};
        const bool is_script = path == "/studio.js";
        if (!is_script && path != "/studio.css")
            return plain_response(404, "There is no such page.");
        Result<std::string> text = page_file(path, is_script ? embedded_page.script : embedded_page.style);
        if (!text)
            return plain_response(404, text.error().text());
        return {200, is_script ? "text/javascript; charset=utf-8" : "text/css; charset=utf-8", std::move(*text)};
    }

    Studio* studio_;
    std::string token_ = new_token();
    std::string port_;
    std::mutex mutex_;
};

} // namespace

Result<> serve(const std::string& folder, const ServedGame* game, int port, const Announce& announce) {
    Studio studio;
    studio.game = game;
    if (game == nullptr || !folder.empty()) {
        Result<ContentFolder> opened = ContentFolder::open(folder);
        REPRISE_TRY(opened);
        studio.folder = std::move(*opened);
    }
    REPRISE_TRY(page_file("/studio.js", embedded_page.script));
    Error content_errors;
    if (const Result<Content> content = studio.load_content(); !content)
        content_errors = content.error();

    Site site(studio);
    return serve_loopback(port, {[&](int taken) { return announce(site.listen_on(taken), content_errors); },
                                 [&](const HttpRequest& request) { return site.refuse(request); },
                                 [&](const HttpRequest& request) { return site.answer(request); }});
}

} // namespace reprise::studio
