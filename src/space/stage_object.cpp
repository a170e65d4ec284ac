#include <reprise/space/stage_object.hpp>

#include <algorithm>

#include <reprise/core/json.hpp>

#include "space/arithmetic.hpp"

namespace reprise::space {
namespace stages {
namespace {

bool is_named_before(const Properties::Entry& entry, std::string_view name) {
    return entry.name < name;
}

} // namespace
} // namespace stages

void Properties::put(Entry entry) {
    const auto place = std::lower_bound(entries_.begin(), entries_.end(), entry.name, stages::is_named_before);
    if (place != entries_.end() && place->name == entry.name)
        *place = std::move(entry);
    else
        entries_.insert(place, std::move(entry));
}

void Properties::set(std::string name, std::string text) {
    put({std::move(name), std::move(text), {}});
}

void Properties::set(std::string name, Fixed number) {
    put({std::move(name), to_string(number), number});
}

const Properties::Entry* Properties::find(std::string_view name) const {
    const auto place = std::lower_bound(entries_.begin(), entries_.end(), name, stages::is_named_before);
    return place != entries_.end() && place->name == name ? &*place : nullptr;
}

std::string_view Properties::text(std::string_view name, std::string_view otherwise) const {
    const Entry* entry = find(name);
    return entry != nullptr ? std::string_view(entry->text) : otherwise;
}

Fixed Properties::number(std::string_view name, Fixed otherwise) const {
    const Entry* entry = find(name);
    if (entry == nullptr)
        return otherwise;
    if (!entry->number)
        detail::throw_error(
            fail("the property " + json_quote(name) + " is " + json_quote(entry->text) + ", which is not a number")
                .value());
    return *entry->number;
}

Box StageObject::bounds() const {
    const Vec2 first = points.empty() ? position : points[0];
    Box all{first, first};
    for (const Vec2 point : points)
        all = merged(all, {point, point});
    return all;
}

Vec2 StageObject::along(Fixed travelled) const {
    if (points.empty())
        return position;
    const std::size_t links = kind == Kind::area ? points.size() : points.size() - 1;
    const auto end_of = [&](std::size_t link) { return points[(link + 1) % points.size()]; };
    Fixed total;
    for (std::size_t link = 0; link < links; ++link)
        total += distance(points[link], end_of(link));
    const Fixed period = kind == Kind::area ? total : total + total;
    Fixed rest = travelled % period;
    if (rest < 0)
        rest += period;
    if (rest > total)
        rest = period - rest;
    for (std::size_t link = 0; link < links; ++link) {
        const Fixed span = distance(points[link], end_of(link));
        if (rest <= span)
            return move_toward(points[link], end_of(link), rest);
        rest -= span;
    }
    return points[0];
}

} // namespace reprise::space
