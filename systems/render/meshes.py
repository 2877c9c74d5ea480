"""Static geometry on the GPU: uploaded once, and culled by chunk."""

import math
from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np
from arcade import ArcadeContext
from arcade.gl import LINEAR, NEAREST, BufferDescription, Program, Texture2D
from numpy.typing import NDArray

from thumbdrive.components import View
from thumbdrive.systems.render.images import load_image
from thumbdrive.systems.render.painter import LENS, Lens, blend
from thumbdrive.systems.render.ribbons import Shape

GROUND_TILE = 32.0  # m that a ground texture spans

_CHUNK = 32  # triangles
_GAP = 4  # unseen chunks that are cheaper to draw than to skip with another call
_FLOW = {"ground/water": (0.5, 0.9)}  # m/s
_STRIPES, _GROUND, _TILES, _OPAQUE, _COVER = "01234"

_VERTEX = f"""#version 330
#define STYLE 0
{LENS}
in vec4 spot, form, even, odd;
uniform vec2 flow;
out vec2 place;
out vec3 waves;
out vec4 band, tint, other;

vec4 premultiplied(vec4 colour) {{ return vec4(colour.rgb * colour.a / 255.0, colour.a) / 255.0; }}

void main() {{
#if STYLE == {_COVER}
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0, 1);
    place = eye.xy + gl_Position.xy * inverse(mat2(axes));
#else
    // Something thinner than a pixel is drawn a pixel wide, and fainter.
    float reach = max(form.y, eye.z / 2.0), soft = max(form.w, eye.z);
    float across = form.x * (reach + soft / 2.0);
    place = spot.xy + spot.zw * across;
    gl_Position = project(place - eye.xy);
    band = vec4(across / soft, reach / soft + 0.5, form.z, form.y / reach);
    tint = premultiplied(even);
    other = premultiplied(odd);
#endif
#if STYLE == {_TILES}
    place = spot.zw;
    other = odd;
#elif STYLE != {_STRIPES}
    waves = place.x * vec3(0.0071, -0.0043, 0.0119) + place.y * vec3(0.0037, 0.0093, -0.0101);
    place = (place + flow) * vec2(1, -1) / {GROUND_TILE};
#endif
}}
"""

_FRAGMENT = f"""#version 330
#define STYLE 0
uniform sampler2D image;
in vec2 place;
in vec3 waves;
in vec4 band, tint, other;
out vec4 pixel;

void main() {{
#if STYLE == {_STRIPES}
    float stripe = abs(fract(band.z + 0.25) - 0.5) - 0.25;
    pixel = mix(tint, other, clamp(0.5 + stripe / max(fwidth(band.z), 1e-6), 0.0, 1.0));
#elif STYLE == {_TILES}
    // The clamp keeps a tile's neighbours in the tileset from showing at its edges.
    vec2 size = vec2(textureSize(image, 0)), dx = dFdx(place), dy = dFdy(place);
    vec2 inset = min(max(abs(dx) + abs(dy), 0.5), (other.zw - other.xy) / 2.0);
    vec2 at = clamp(place, other.xy + inset, other.zw - inset);
    pixel = tint * textureGrad(image, at / size, dx / size, dy / size);
#else
    pixel = textureLod(image, place, 0.0);
    // Broad light and dark patches hide that the texture repeats.
    pixel.rgb *= 0.925 + dot(abs(fract(waves) - 0.5), vec3(0.1));
#endif
#if STYLE == {_GROUND}
    pixel *= tint;
#endif
#if STYLE < {_OPAQUE}
    pixel *= clamp(band.y - abs(band.x), 0.0, 1.0) * band.w;
#endif
}}
"""


class Mesh:
    def __init__(self, ctx: ArcadeContext, shape: Shape) -> None:
        self.ground, self.opaque, self.tileset = shape.ground, shape.opaque, shape.tileset
        self._fresh = True  # it has not been drawn yet
        kept = np.zeros(len(shape.vertices), bool)
        kept[shape.triangles] = True
        vertices = shape.vertices if kept.all() else shape.vertices[kept]
        used = (kept.cumsum(dtype=np.uint32) - np.uint32(1))[shape.triangles.ravel()]
        self._ctx, self._count = ctx, shape.triangles.size
        self._buffers = [ctx.buffer(data=array.view(np.uint8).data) for array in (vertices, used)]
        layout = BufferDescription(self._buffers[0], "4f 4f 4f 4f", ["spot", "form", "even", "odd"])
        self._geometry = ctx.geometry([layout], self._buffers[1], ctx.TRIANGLES)

        reach = vertices["side"] * (vertices["half"] + vertices["soft"])
        points = (vertices["place"] + vertices["out"] * reach)[used]
        # Negating the greatest lets one comparison test all four sides.
        sides = np.stack([points.real, points.imag, -points.real, -points.imag])
        self._bounds = np.minimum.reduceat(sides, np.arange(0, len(used), 3 * _CHUNK), axis=1)

    def runs(self, limits: NDArray[np.float32]) -> list[list[int]]:
        """The first and last chunk of each run that may be in sight."""
        runs: list[list[int]] = []
        for chunk in np.flatnonzero((self._bounds < limits).all(axis=0)).tolist():
            if runs and chunk - runs[-1][1] <= _GAP:
                runs[-1][1] = chunk
            else:
                runs.append([chunk, chunk])
        # Drawn once even if out of sight, or its texture and shader would be made mid-race.
        if self._fresh:
            self._fresh, runs = False, runs or [[0, 0]]
        return runs

    def render(self, program: Program, runs: list[list[int]]) -> None:
        for first, last in runs:
            start, stop = 3 * _CHUNK * first, min(3 * _CHUNK * (last + 1), self._count)
            self._geometry.render(program, first=start, vertices=stop - start)

    def delete(self) -> None:
        # Dropping the geometry queues its vertex arrays, which only `gc` frees.
        del self._geometry, self._buffers
        self._ctx.gc()


class MeshPainter:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._software = "llvmpipe" in ctx.info.RENDERER
        self._focused: dict[str, Lens] = {}
        self._programs: dict[str, Program] = {}
        self._screen = ctx.geometry(mode=ctx.TRIANGLE_STRIP)
        self._grounds: dict[tuple[str, int], Texture2D] = {}
        self._tilesets: WeakKeyDictionary[Mesh, Texture2D] = WeakKeyDictionary()

    def upload(self, shape: Shape) -> Mesh:
        mesh = Mesh(self._ctx, shape)
        if shape.tileset:
            shared = [
                found for other, found in self._tilesets.items() if other.tileset == mesh.tileset
            ]
            self._tilesets[mesh] = shared[0] if shared else self._tileset(shape.tileset)
        return mesh

    def cover(self, image: str, view: View, lens: Lens) -> None:
        self._blending(False)
        self._screen.render(self._ground(_COVER, image, view, lens), vertices=4)

    def draw(self, meshes: Sequence[Mesh], view: View, lens: Lens) -> None:
        left, bottom, right, top = view.bounds
        limits = np.array([[right], [top], [-left], [-bottom]], np.float32) + np.float32(view.pixel)
        blend(self._ctx)
        for mesh in meshes:
            if runs := mesh.runs(limits):
                if mesh.ground:
                    style = _OPAQUE if mesh.opaque else _GROUND
                    program = self._ground(style, mesh.ground, view, lens)
                elif mesh.tileset:
                    program = self._program(_TILES, lens)
                    self._tilesets[mesh].use(0)
                else:
                    program = self._program(_STRIPES, lens)
                self._blending(not mesh.opaque)
                mesh.render(program, runs)
        self._ctx.blend_func = self._ctx.BLEND_DEFAULT
        if self._software:
            self._ctx.flush()  # its threads fill these in while Python prepares the next layers

    def _blending(self, on: bool) -> None:
        (self._ctx.enable if on else self._ctx.disable)(self._ctx.BLEND)

    def _program(self, style: str, lens: Lens) -> Program:
        if (program := self._programs.get(style)) is None:
            program = self._programs[style] = self._ctx.program(
                vertex_shader=_VERTEX, fragment_shader=_FRAGMENT, defines={"STYLE": style}
            )
        if self._focused.get(style) is not lens:
            self._focused[style] = lens
            lens.focus(program)
        return program

    def _ground(self, style: str, name: str, view: View, lens: Lens) -> Program:
        """The view is flat, so one mipmap level suits all of it, and is half the work to sample."""
        image = load_image(name)
        texels = image.width * lens.pixel / GROUND_TILE  # to a pixel
        shrink = 2 ** min(max(round(math.log2(texels)), 0), 6)
        if (texture := self._grounds.get((name, shrink))) is None:
            level = image.reduce(shrink)
            texture = self._grounds[name, shrink] = self._ctx.texture(
                level.size, data=level.tobytes()
            )
        # In software, filtering is half the cost of the ground, and shows only when it is enlarged.
        texture.filter = (NEAREST, NEAREST) if self._software and texels > 0.7 else (LINEAR, LINEAR)
        texture.use(0)
        program = self._program(style, lens)
        program["flow"] = [speed * view.time % GROUND_TILE for speed in _FLOW.get(name, (0, 0))]
        return program

    def _tileset(self, name: str) -> Texture2D:
        image = load_image(name)
        texture = self._ctx.texture(image.size, data=image.tobytes())
        texture.build_mipmaps(max_level=4)
        texture.filter = self._ctx.LINEAR_MIPMAP_NEAREST, self._ctx.LINEAR
        return texture
