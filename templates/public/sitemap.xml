<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for address, changed in entries %}<url><loc>{{ address }}</loc>{% if changed %}<lastmod>{{ changed|date:"Y-m-d" }}</lastmod>{% endif %}</url>
{% endfor %}</urlset>
