<?xml version="1.0" encoding="UTF-8"?>
<tileset name="sheet" tilewidth="16" tileheight="16" tilecount="16" columns="4">
 <image source="sheet.png" width="64" height="64"/>
</tileset>
