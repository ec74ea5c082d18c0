#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <unordered_map>

#include "song/form/names.hpp"
#include "song/interpret.hpp"

namespace chordcl::song {
namespace {

using form::Name;
using music::Section;

/// Words are compared as overlapping runs of this many bytes: about three words, or four Chinese
/// characters. Unlike whole lines, those survive other line breaks and an ad lib.
constexpr std::size_t kRunBytes = 12;
/// Fewer runs are a shout, or the pickup to the next section.
constexpr std::size_t kFewestRuns = 12;
/// A section is a return if this share of its words was sung in one place before.
constexpr double kLeastReturnShare = 0.45;
/// A line that has no end is sung at its start, however long the pause after it.
constexpr double kLongestLineSeconds = 5;

/// The words sung in each section, without what transcribers differ in.
std::vector<std::string> words_by_section(const Song& song) {
  std::vector<std::string> words(song.sections.size());
  for (auto line = song.lyrics.begin(); line != song.lyrics.end(); ++line) {
    const double start = line->start.value_or(0);
    double end = line->end.value_or(start + kLongestLineSeconds);
    if (line + 1 != song.lyrics.end()) end = std::min(end, line[1].start.value_or(end));
    // By its middle, since a line often begins in the bar before its section.
    const double middle = (start + std::max(start, end)) / 2;
    const auto section = std::ranges::upper_bound(song.sections, middle, {}, &Section::end);
    if (section == song.sections.end() || start + kLongestLineSeconds < section->start) continue;
    for (const unsigned char byte : line->text) {
      const bool is_ascii = byte < 0x80;
      if (is_ascii && std::isalnum(byte) == 0) continue;
      words[section - song.sections.begin()] += static_cast<char>(is_ascii ? byte | 0x20 : byte);
    }
  }
  return words;
}

/// The sections that have the same words.
using Stanza = std::vector<std::size_t>;

/// In order of appearance. Sections with hardly any words are in none.
std::vector<Stanza> stanzas_of(const std::vector<std::string>& words) {
  std::vector<Stanza> stanzas;
  std::unordered_map<std::string_view, std::size_t> stanza_of_run;
  for (std::size_t section = 0; section < words.size(); ++section) {
    const std::string_view text = words[section];
    if (text.size() + 1 < kRunBytes + kFewestRuns) continue;
    const std::size_t runs = text.size() + 1 - kRunBytes;
    std::map<std::size_t, double> shares;
    for (std::size_t first = 0; first < runs; ++first) {
      const auto known = stanza_of_run.find(text.substr(first, kRunBytes));
      if (known != stanza_of_run.end()) shares[known->second] += 1. / static_cast<double>(runs);
    }
    const auto best = std::ranges::max_element(shares, {}, [](auto& one) { return one.second; });
    const bool returns = best != shares.end() && best->second >= kLeastReturnShare;
    const std::size_t stanza = returns ? best->first : stanzas.size();
    if (!returns) stanzas.emplace_back();
    stanzas[stanza].push_back(section);
    for (std::size_t first = 0; first < runs; ++first) {
      stanza_of_run.emplace(text.substr(first, kRunBytes), stanza);
    }
  }
  return stanzas;
}

bool is_named(const Section& section, Name name) { return section.name == form::kNames[name]; }

void suggest(Section& section, Name name) {
  if (!section.edited) section.name = form::kNames[name];
}

/// The stanza that is the chorus, if one stands out. A pre-chorus returns too, but leads into other
/// words that return; so may the first verse, but only once.
const Stanza* find_chorus(const std::vector<Stanza>& stanzas,
                          const std::vector<Section>& sections) {
  std::vector<const Stanza*> returning(sections.size() + 1);
  for (const Stanza& stanza : stanzas) {
    for (const std::size_t section : stanza)
      returning[section] = stanza.size() > 1 ? &stanza : nullptr;
  }
  const Stanza* chorus = nullptr;
  double best = 1.5;
  for (const Stanza& stanza : stanzas) {
    if (stanza.size() < 2) continue;
    double score = &stanza == stanzas.data() ? -0.75 : 0;
    const double share = 1. / static_cast<double>(stanza.size());
    for (const std::size_t section : stanza) {
      score += 1;
      if (is_named(sections[section], form::Chorus)) score += 1.5 * share;
      if (returning[section + 1] != nullptr && returning[section + 1] != &stanza)
        score -= 0.7 * share;
    }
    if (score <= best) continue;
    best = score;
    chorus = &stanza;
  }
  return chorus;
}

void name_sung(std::vector<Section>& sections, const std::vector<Stanza>& stanzas) {
  const Stanza* chorus = find_chorus(stanzas, sections);
  if (chorus == nullptr) return;

  std::set<std::string> chorus_labels;
  for (const std::size_t section : *chorus) {
    chorus_labels.insert(sections[section].label);
    suggest(sections[section], form::Chorus);
  }
  // The first sung music is the verse if it returns with new words. New words over music that the
  // chorus never has are no chorus.
  std::map<std::string, std::vector<Section*>> with_new_words;
  for (const Stanza& stanza : stanzas) {
    if (stanza.size() == 1)
      with_new_words[sections[stanza[0]].label].push_back(&sections[stanza[0]]);
  }
  const std::string& first_sung = sections[stanzas.front().front()].label;
  for (const auto& [label, like] : with_new_words) {
    const bool is_verse = like.size() > 1 && label == first_sung;
    for (Section* section : like) {
      if (is_verse && !is_named(*section, form::Bridge)) {
        suggest(*section, form::Verse);
      } else if (is_named(*section, form::Chorus) && !chorus_labels.contains(label)) {
        suggest(*section, form::Unnamed);
      }
    }
  }
}

/// Far from the last words nothing is renamed, since the words may be incomplete.
void name_unsung(std::vector<Section>& sections, const std::vector<Stanza>& stanzas,
                 const std::vector<std::string>& words) {
  std::set<std::string> sung_labels;
  std::size_t last_sung = 0;
  for (const Stanza& stanza : stanzas) {
    for (const std::size_t section : stanza) sung_labels.insert(sections[section].label);
    last_sung = std::max(last_sung, stanza.back());
  }
  for (std::size_t i = 0; i < sections.size(); ++i) {
    if (!words[i].empty()) continue;
    if (i < stanzas.front().front()) {
      suggest(sections[i], form::Intro);
    } else if (i < last_sung) {
      suggest(sections[i], sung_labels.contains(sections[i].label) ? form::Solo : form::Interlude);
    } else if (last_sung + 2 == sections.size()) {
      suggest(sections[i], form::Outro);
    }
  }
}

}  // namespace

void name_sections_by_words(Song& song) {
  if (!is_timed(song.lyrics)) return;
  const std::vector<std::string> words = words_by_section(song);
  const std::vector<Stanza> stanzas = stanzas_of(words);
  if (stanzas.empty()) return;
  name_sung(song.sections, stanzas);
  name_unsung(song.sections, stanzas, words);
}

}  // namespace chordcl::song
