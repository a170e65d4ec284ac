#include <reprise/core/content.hpp>

#include <gmock/gmock.h>

#include <reprise/core/codec.hpp>

namespace content_test {
using namespace reprise;
using testing::HasSubstr;

struct Stage {
    int width = 0;
};
REPRISE_FIELDS(Stage, width);

TEST(Content, FindsItemsByNameAndType) {
    Content content;
    const Ref<Stage> dojo = *content.add("dojo", Stage{10});
    ASSERT_TRUE(content.add("greeting", std::string("hello")));
    EXPECT_EQ(content[dojo].width, 10);
    EXPECT_EQ(content.only<Stage>(), content.find(Ref<Stage>("dojo")));
    EXPECT_EQ(content.find(Ref<Stage>("greeting")), nullptr);
    EXPECT_EQ(content.find(Ref<Stage>()), nullptr);
    ASSERT_TRUE(content.add("roof", Stage{}));
    EXPECT_EQ(content.only<Stage>(), nullptr);
    EXPECT_THAT(content.add("dojo", 1).error().text(), HasSubstr("already has"));
    EXPECT_FALSE(content.add("", 1));
    EXPECT_FALSE(content.add("#1", 1));
}

TEST(Content, HashFollowsSourcesButNotTheOrderOfAdding) {
    const auto hash_of = [](std::initializer_list<std::pair<const char*, const char*>> items) {
        Content content;
        for (const auto& [name, source] : items)
            EXPECT_TRUE(content.add(name, 0, source));
        return content.hash();
    };
    EXPECT_EQ(hash_of({{"a", "1"}, {"b", "2"}}), hash_of({{"b", "2"}, {"a", "1"}}));
    EXPECT_NE(hash_of({{"a", "1"}, {"b", "2"}}), hash_of({{"a", "2"}, {"b", "1"}}));
}

TEST(Ref, IsStoredByName) {
    Content content;
    const Ref<Stage> dojo = *content.add("dojo", Stage{});
    const std::string bytes = encode(dojo, content);
    EXPECT_EQ(*decode<std::string>(bytes), "dojo");
    EXPECT_EQ(*decode<Ref<Stage>>(bytes, content), dojo);
    EXPECT_THAT(decode<Ref<Stage>>(bytes).error().text(), HasSubstr(R"(the content has no "dojo")"));
    EXPECT_THAT(decode<Ref<int>>(bytes, content).error().text(), HasSubstr("of this type"));
    for (const Ref<Stage> loose : {Ref<Stage>(), Ref<Stage>("never added")})
        EXPECT_EQ(*decode<Ref<Stage>>(encode(loose, content), content), loose);
}

TEST(ContentDeathTest, RefusesAMissingItem) {
    EXPECT_THROW(static_cast<void>(Content()[Ref<Stage>("dojo")]), std::runtime_error);
    EXPECT_THROW(static_cast<void>(Content()[Ref<Stage>()]), std::runtime_error);
}

} // namespace content_test
