<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>gopher://example.org/1/</id>
<title>Three Days</title>
<author><name>Three Days</name></author>
<updated>2026-01-05T11:00:00Z</updated>
<link href="gopher://example.org/1/"/>
<link rel="self" href="gopher://example.org/0/atom.xml"/>
<entry><id>gopher://example.org/1/2026-01-06/</id><title>Tuesday 2026-01-06 (chase with snares, raw)</title><updated>2026-01-05T11:00:00Z</updated><link href="gopher://example.org/1/2026-01-06/"/><summary>It can be done in 7 moves.</summary></entry>
<entry><id>gopher://example.org/1/2026-01-05/</id><title>Monday 2026-01-05: Moss, and 100% ice (ice with 1 key, moss, snares and burrows)</title><updated>2026-01-04T11:00:00Z</updated><link href="gopher://example.org/1/2026-01-05/"/><summary>It can be done in 4 moves.</summary></entry>
</feed>
