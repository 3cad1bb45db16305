<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="24" tileheight="24" tilecount="16" columns="4" objectalignment="bottomleft">
 <tileoffset x="0" y="2"/>
 <transformations hflip="1" vflip="0" rotate="1" preferuntransformed="1"/>
 <image source="atlas.png" trans="ff00ff" width="96" height="96"/>
 <tile id="0" probability="0.5">
  <objectgroup>
   <object id="1" x="0" y="0" width="24" height="12"/>
   <object id="2" x="2" y="12" rotation="10"><polygon points="0,0 20,0 10,10"/></object>
  </objectgroup>
  <animation><frame tileid="1" duration="100"/><frame tileid="2" duration="100"/></animation>
 </tile>
 <wangsets>
  <wangset name="grass" type="corner" tile="-1">
   <wangcolor name="grass" color="#00ff00" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="2" wangid="0,1,0,0,0,0,0,0"/>
  </wangset>
 </wangsets>
</tileset>
